import type { Frame } from '@playwright/test';
import type { Fingerprint, Printed } from '../../element/fingerprint';
import { likeness } from '../../element/likeness';
import { cssOf, parseCss } from '../mend/css';
import type { Changes } from '../source/path';
import type { Scene } from './scene';

const FIELD_ROLES = /^(textbox|searchbox|combobox|checkbox|radio|spinbutton|listbox|slider)$/;
const CONTROL_ROLES = /^(button|link|tab|menuitem)$/;

/** The same words in another typography, or on a link that has become a button. */
async function byWords(scene: Scene, frame: Frame, name: string, kind: Fingerprint['kind']): Promise<Printed[]> {
  const sketch: Fingerprint = { kind, tag: '', name };
  return (await scene.candidates(frame, [sketch])).filter(
    ({ print, visible }) => visible && print.kind === kind && likeness(sketch, print).sameWords,
  );
}

/** The selector without the tags and the ancestors that the page no longer has anywhere. */
async function loosened(frame: Frame, css: string): Promise<string | undefined> {
  const [compounds = [], another] = parseCss(css);
  const subject = compounds.at(-1);
  if (!subject || another || compounds.some(({ combinator }) => /[+~]/.test(combinator))) return undefined;
  const exists = async (selector: string): Promise<boolean> =>
    (await frame
      .locator(`css=${selector}`)
      .count()
      .catch(() => 0)) > 0;
  const kept = [];
  for (const compound of compounds) {
    const own = { ...compound, combinator: '' };
    const untagged = { ...own, tag: undefined };
    if (await exists(cssOf([own]))) kept.push(own);
    else if (own.marks.length && (await exists(cssOf([untagged])))) kept.push(untagged);
    else if (compound === subject) return undefined;
    else if (own.tag && own.marks.length && !/^(div|span|p)$/.test(own.tag)) kept.push({ ...own, marks: [] });
  }
  // With a scope gone, only an id still says which element is meant, or a class that no ancestor was needed for.
  const lostScope = kept.length < compounds.length;
  return subject.marks.length && (!lostScope || subject.marks.some((mark) => mark.startsWith('#')))
    ? cssOf(kept)
    : undefined;
}

/**
 * With no fingerprint, the selector is all that is known. An element counts only if it is the one thing that has the
 * selector's own words, or its own id or classes.
 */
export async function guess(
  scene: Scene,
  changes: Changes,
  frame: Frame,
  within: (candidate: Printed) => boolean,
): Promise<Printed | undefined> {
  const { pieces } = scene.path;
  const only = (found: Printed[]): Printed | undefined => (found.length === 1 ? found[0] : undefined);
  const loose = new Map(changes);
  for (const { key, selector, isFrame } of pieces) {
    const css = selector.css && !isFrame ? await loosened(frame, selector.css) : undefined;
    if (css) loose.set(key, { ...selector, css });
  }
  const refs = await scene.refs(loose);
  if (refs.length) return only(await scene.prints(frame, refs));

  const { role = '', name, label, text } = pieces.at(-1)?.selector ?? {};
  const words = name ?? label ?? text;
  const kind = label !== undefined || FIELD_ROLES.test(role) ? 'field' : CONTROL_ROLES.test(role) ? 'control' : 'text';
  const scopeIsThere = pieces.length < 2 || (await scene.refs(changes, pieces.at(-2))).length > 0;
  return typeof words === 'string' && scopeIsThere
    ? only((await byWords(scene, frame, words, kind)).filter(within))
    : undefined;
}
