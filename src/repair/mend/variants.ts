import type { Fingerprint, Lineage } from '../../element/fingerprint';
import { plainWords } from '../../element/likeness';
import type { Selector } from '../../repository/address';
import { mendCss } from './css';

const TEXT_KEYS = ['name', 'text', 'label', 'placeholder', 'hasText'] as const;
const MOST_SCOPES = 6;

/** The words that a selector asks for. In an assertion they are an expected value. */
export function textsOf(selector?: Selector): string[] {
  if (!selector) return [];
  const inCode =
    (selector.css ?? selector.xpath ?? '').match(
      /(?<=(?:text[\w-]*\(|text\(\)\s*=|text\(\)\s*,|\.\s*[,=])\s*["']).*?(?=["'])/g,
    ) ?? [];
  return [
    ...TEXT_KEYS.flatMap((key) => (selector[key] === undefined ? [] : JSON.stringify(selector[key]))),
    ...inCode,
    ...textsOf(selector.within),
  ];
}

/** The new words, in the extent that the old ones had: a part of a name stays a part. */
function reworded(old: Selector['name'], now: string | undefined): string | undefined {
  if (typeof old !== 'string' || !now || /…|‹typed›/.test(now)) return undefined;
  const words = now.split(' ');
  const parts = words.map((_, from) => words.slice(from, from + old.split(' ').length).join(' '));
  return parts.find((part) => plainWords(part) === plainWords(old)) ?? now;
}

function ownVariants(selector: Selector, print: Fingerprint, lineage: Lineage): Selector[] {
  const { css, id, testid, role, name, label, placeholder, text } = selector;
  const { attributes = {} } = print;
  const changed = <Key extends keyof Selector>(key: Key, value: Selector[Key]): Selector[] =>
    value === undefined ? [] : [{ ...selector, [key]: value }];
  if (css !== undefined) return mendCss(css, lineage).flatMap((mended) => changed('css', mended));
  if (id !== undefined) return changed('id', attributes.id);
  if (testid !== undefined) return changed('testid', attributes['data-testid']);
  if (label !== undefined) return changed('label', reworded(label, print.name));
  if (placeholder !== undefined) return changed('placeholder', reworded(placeholder, attributes.placeholder));
  if (text !== undefined) return changed('text', reworded(text, print.text));
  if (role === undefined || print.role === undefined) return [];
  const level = selector.level === undefined ? undefined : Number(/^h(\d)$/.exec(print.tag)?.[1]) || undefined;
  const same = { ...selector, role: print.role, level };
  const newName = reworded(name, print.name ?? print.text);
  return [
    same,
    ...(newName ? [{ ...same, name: newName }] : []),
    ...(typeof name === 'string' && !selector.exact ? [{ ...same, name: newName ?? name, exact: true }] : []),
  ];
}

/** Changes that keep the selector's kind, smallest first. The caller tries which of them finds the element. */
export function variantsOf(selector: Selector, print: Fingerprint, lineage: Lineage): Selector[] {
  const { within, hasText } = selector;
  const own = [selector, ...ownVariants(selector, print, lineage)];
  const newText = reworded(hasText, print.text);
  const withText =
    newText && newText !== hasText && print.kind !== 'box'
      ? own.map((variant) => ({ ...variant, hasText: newText }))
      : [];
  const marks = lineage
    .slice(1)
    .flatMap(({ marks: all }) => all.slice(0, 1))
    .slice(0, MOST_SCOPES);
  const scopes = within
    ? marks.map((mark): Selector => ({
        ...(mark.startsWith('#') ? { id: mark.slice(1) } : { css: mark }),
        hasText: within.hasText,
      }))
    : [];
  const rescoped = within
    ? [undefined, ...scopes].flatMap((scope) => own.slice(0, 3).map((variant) => ({ ...variant, within: scope })))
    : [];
  const distinct = new Map([...own, ...withText, ...rescoped].map((variant) => [JSON.stringify(variant), variant]));
  distinct.delete(JSON.stringify(selector));
  return [...distinct.values()];
}
