import type { Fingerprint, Lineage, Printed, PrintQuery } from '../fingerprint';
import { likeness } from '../likeness';
import type { Ref } from '../view';
import { marksOf, Survey } from './print';
import { ancestorsOf, elementsAt, isVisible, refOf } from './tree';

/** Less alike than this, an element could never be taken for another. */
const LEAST_POINTS = 3;
const MOST_TEXTS = 2000;

export function prints({ typed, refs, like }: PrintQuery): Printed[] {
  const survey = new Survey(typed);
  const found = (refs ? elementsAt(refs) : [...survey.places.keys()]).map((element) => ({
    element,
    print: survey.fingerprint(element),
  }));
  const pointsOf = (print: Fingerprint): number =>
    Math.max(...(like?.prints ?? []).map((old) => likeness(old, print).points));
  const chosen = like
    ? found
        .map((entry) => ({ ...entry, points: pointsOf(entry.print) }))
        .filter(({ points }) => points >= LEAST_POINTS)
        .sort((a, b) => b.points - a.points)
        .slice(0, like.most)
    : found;
  return chosen.map(({ element, print }) => ({
    ref: refOf(element),
    print,
    visible: isVisible(element),
    ancestors: ancestorsOf(element).map(refOf),
  }));
}

/** What a user sees, to be compared before and after an action. */
export function shownNow(typed: string[]): string[] {
  const survey = new Survey(typed);
  const count = (selector: string): string =>
    `${[...survey.places.keys()].filter((element) => element.matches(selector)).length} of ${selector}`;
  const states = [':checked', '[aria-checked=true]', '[aria-pressed=true]'].map(count);
  return [...new Set([...survey.texts.slice(0, MOST_TEXTS).flatMap((text) => survey.clean(text) ?? []), ...states])];
}

/** Why a user could not act on an element that is there. */
export function obstacleTo(ref: Ref): string | undefined {
  const [element] = elementsAt([ref]);
  if (!element || !isVisible(element)) return 'hidden';
  if (element.matches(':disabled, [aria-disabled=true]')) return 'disabled';
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = (element.getRootNode() as Document).elementFromPoint(left + width / 2, top + height / 2);
  if (!hit || hit === element || ancestorsOf(hit).includes(element) || hit.closest('label')?.control === element)
    return undefined;
  return `covered by ${[hit.localName, ...marksOf(hit).slice(0, 2)].join('')}`;
}

export function lineageOf(ref: Ref): Lineage {
  return elementsAt([ref])
    .flatMap((element) => [element, ...ancestorsOf(element), document.body])
    .map((at) => ({
      tag: at.localName,
      marks: marksOf(at),
      near: [...new Set([...(at.parentElement?.children ?? [])].map(({ localName }) => localName))],
    }));
}
