import { describeElement, type Effect, type Fingerprint, type Printed } from '../element/fingerprint';
import { likeness, plainWords, type Likeness } from '../element/likeness';
import { wordsOf } from '../element/words';
import type { Known } from './known';

/** The least for a candidate that shares something that names the element, and for one that only stands where it stood. */
const LEAST_POINTS = { anchored: 5, placed: 3, member: 4 };
/** Over the runner-up. */
const MARGIN = 1.25;
/** A known element is taken to be the candidate that is likest it, or within this of that one. */
const NEARLY_BEST = 0.75;
/** The share of what an action shows that must be the same, if nothing else vouches for the candidate. */
const SAME_SHOWING = 0.5;

export type Identity =
  { found: Printed[]; anchored: boolean; sameWords: boolean } | { declined: 'gone' | 'ambiguous'; detail: string };

export interface Asking {
  /** The test is about to check the element's text. */
  blind: boolean;
  /** Something after the choice will put it to the test: its effect, or the text that it must hold. */
  testable: boolean;
}

type Scored = Printed & Likeness;

function wordsOfElement({ name, text }: Fingerprint): string {
  return plainWords(name ?? text);
}

function bestOf(prints: Fingerprint[], now: Fingerprint, blind: boolean): Likeness {
  return prints.map((old) => likeness(old, now, blind)).reduce((a, b) => (b.points > a.points ? b : a));
}

/** Tells whether a candidate is one of the elements that stood beside the wanted one. */
function rivalry({ found, rivals }: Known, candidates: Printed[], blind: boolean): (candidate: Scored) => boolean {
  const wantedWords = new Set(found.map(wordsOfElement));
  const claims = rivals.map((rival) => ({
    rival,
    best: Math.max(...candidates.map(({ print }) => likeness(rival, print).points)),
  }));
  return ({ print, points }) =>
    claims.some(({ rival, best }) => {
      const seen = likeness(rival, print);
      if (seen.points < best - NEARLY_BEST) return false;
      const saysItsWords = seen.sameWords && !wantedWords.has(wordsOfElement(rival));
      return (
        saysItsWords || likeness(rival, print, blind).points >= points + (found.length > 1 ? Number.EPSILON * 8 : 0)
      );
    });
}

/** Among the same control in many rows, only the row tells which is which. */
function isInOtherRow(old: Fingerprint, rivals: Fingerprint[], now: Fingerprint): boolean {
  const hasTwins = rivals.some(
    (rival) =>
      rival.tag === old.tag &&
      rival.row !== old.row &&
      (wordsOfElement(rival) === wordsOfElement(old) || (old.column !== undefined && rival.column === old.column)),
  );
  return old.row !== undefined && hasTwins && plainWords(old.row) !== plainWords(now.row);
}

/** With nothing that names it, it must be the same kind of thing. A value must also have kept its caption. */
function standsFor(old: Fingerprint, now: Fingerprint, blind: boolean): boolean {
  const has = (key: 'before' | 'after' | 'column'): boolean =>
    old[key] !== undefined && plainWords(old[key]) === plainWords(now[key]);
  return (
    old.kind === now.kind && (!blind || has('before') || has('column') || (old.before === now.before && has('after')))
  );
}

/** Whether an element can be one of a list's. */
export function membership(known: Known, candidates: Printed[], blind: boolean): (element: Printed) => boolean {
  const isRival = rivalry(known, candidates, blind);
  return (element) => {
    const scored = { ...element, ...bestOf(known.found, element.print, blind) };
    return scored.points >= LEAST_POINTS.member && !isRival(scored);
  };
}

function identifyList(known: Known, candidates: Printed[], { blind }: Asking): Identity {
  const members = candidates.filter(membership(known, candidates, blind));
  const found = new Set<Printed>();
  for (const old of known.found) {
    const free = members
      .filter((member) => !found.has(member))
      .map((member) => ({ member, ...likeness(old, member.print, blind) }));
    const best = free.sort((a, b) => b.points - a.points)[0];
    if (best && best.points >= LEAST_POINTS.member) found.add(best.member);
  }
  return found.size * 2 >= known.found.length
    ? { found: [...found], anchored: true, sameWords: true }
    : { declined: 'gone', detail: 'nothing like its rows is on the page' };
}

/** Which of the page's elements is the one that the locator used to find. `within` narrows the choice, and not the rivals. */
export function identify(
  known: Known,
  candidates: Printed[],
  asking: Asking,
  within: (candidate: Printed) => boolean = () => true,
): Identity {
  if (known.count > 1) return identifyList(known, candidates.filter(within), asking);
  const [old] = known.found as [Fingerprint];
  const { blind, testable } = asking;
  const isRival = rivalry(known, candidates, blind);
  const scored = candidates
    .filter(within)
    .map((candidate): Scored => ({ ...candidate, ...likeness(old, candidate.print, blind) }))
    .sort((a, b) => b.points - a.points);
  const leadsElsewhere = ({ print }: Scored): boolean =>
    old.tag === 'a' &&
    print.tag === 'a' &&
    Boolean(old.target && print.target) &&
    old.target?.split('?')[0] !== print.target?.split('?')[0];
  const free = scored.filter(
    (candidate) =>
      !isRival(candidate) && !isInOtherRow(old, known.rivals, candidate.print) && !leadsElsewhere(candidate),
  );
  // A twin that nobody can see, such as that of a menu for phones, is no alternative.
  const [best, ...rest] =
    free.some(({ visible }) => visible) &&
    !free[0]?.visible &&
    free.some(({ visible, points }) => visible && points > (free[0]?.points ?? 0) - MARGIN)
      ? free.filter(({ visible }) => visible)
      : free;
  const isEnough =
    best &&
    (best.anchored
      ? best.points >= LEAST_POINTS.anchored
      : testable && standsFor(old, best.print, blind) && best.points >= LEAST_POINTS.placed);
  if (!best || !isEnough) {
    const [nearest] = scored;
    return {
      declined: 'gone',
      detail: nearest
        ? `the nearest thing on the page is another element, the ${describeElement(nearest.print)}`
        : 'nothing like it is on the page',
    };
  }
  const isApart = ({ ref, ancestors, visible }: Scored): boolean =>
    (visible || !best.visible) && !ancestors.includes(best.ref) && !best.ancestors.includes(ref);
  const second = rest.find(isApart);
  if (second && best.points - second.points < MARGIN)
    return {
      declined: 'ambiguous',
      detail: `it could be the ${describeElement(best.print)} or the ${describeElement(second.print)}`,
    };
  return { found: [best], anchored: best.anchored, sameWords: best.sameWords };
}

export function isLikerARival({ found, rivals }: Pick<Known, 'found' | 'rivals'>, print: Fingerprint): boolean {
  const own = Math.max(...found.map((old) => likeness(old, print).points));
  return rivals.some((rival) => likeness(rival, print).points > own);
}

export function hasEffect(effect: Effect = {}): boolean {
  return Object.values(effect).some((part: string | string[] | undefined) => part?.length);
}

/** How acting on the candidate differed from acting on the old element, if it did. */
export function otherEffect(
  old: Effect,
  now: Effect,
  vouched: { anchored: boolean; sameWords: boolean },
): string | undefined {
  const list = (items: string[] = []): string => items.join(', ') || 'nothing';
  if (list(old.writes) !== list(now.writes))
    return `it sends ${list(now.writes)}, where the old one sent ${list(old.writes)}`;
  if (old.route !== now.route)
    return `it leads to ${now.route ?? 'no other page'}, where the old one led to ${old.route ?? 'no other page'}`;
  if (old.writes?.length || old.route) return undefined;
  if (old.reads?.length && !old.reads.some((read) => now.reads?.includes(read)))
    return `it does not ask for ${list(old.reads)}`;
  const [before, after] = [old, now].map(
    ({ appeared = [], vanished = [] }) =>
      new Set([...appeared.flatMap(wordsOf), ...vanished.flatMap(wordsOf).map((word) => `-${word}`)]),
  ) as [Set<string>, Set<string>];
  const shared = [...before].filter((word) => after.has(word)).length;
  const isSame = vouched.sameWords
    ? !before.size || after.size > 0
    : vouched.anchored
      ? !before.size || shared > 0
      : shared >= before.size * SAME_SHOWING;
  return isSame ? undefined : `it shows ${list(now.appeared)}, where the old one showed ${list(old.appeared)}`;
}
