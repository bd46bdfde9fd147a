import { plural } from 'pluralize';
import { inFront, isChrome } from '../element/look';
import { camelCase, elementName } from '../element/names';
import { isStable, stablePart } from '../element/stable-text';
import type { PageElement, Ref, View } from '../element/view';
import { vocabulary } from '../element/words';
import type { Values } from '../plan/interpret';
import type { Step, Text } from '../plan/plan';
import { escapeRegExp } from '../project/escape-reg-exp';
import { groupBy } from '../project/group-by';
import { MARKER } from '../project/marker';
import type { Selector } from '../repository/address';
import { pageFor, targetFor, wordsIn } from './aim';
import type { Screen } from './app-map';
import type { Visitor } from './visitor';

export const soundsLikeNone = vocabulary('no, not, nothing, none, empty, 0');

const SHORTEST_TEXT = 3;
const LONGEST_TEXT = 140;

/** Text to expect, with the journey's own values put back as data. `whole` says that nothing was cut from it. */
export function expectedText(
  shown: string,
  values: Values,
  withNumbers = false,
): { text: Text; whole: boolean } | undefined {
  const own = ['renamed', 'name'].flatMap((ref) => (values[ref] ? [[values[ref], ref] as const] : []));
  const refs = new Map(own);
  const pieces = own.length ? shown.split(new RegExp(`(${[...refs.keys()].map(escapeRegExp).join('|')})`)) : [shown];
  const lasting = pieces.every((piece) => refs.has(piece) || stablePart(piece) === piece);
  if (lasting && pieces.length > 1) {
    return {
      text: pieces.filter(Boolean).map((piece) => (refs.has(piece) ? { ref: refs.get(piece) ?? '' } : piece)),
      whole: true,
    };
  }
  const steady = stablePart(shown);
  const part = (withNumbers || !steady) && isStable(shown) && /\p{L}{3}/u.test(shown) ? shown : steady;
  const text =
    part.length > LONGEST_TEXT ? part.slice(0, LONGEST_TEXT / 2).replace(/\s+\S*$|[\ud800-\udbff]$/, '') : part;
  return /\p{L}/u.test(text) && (text.length >= SHORTEST_TEXT || text === shown)
    ? { text, whole: text === shown }
    : undefined;
}

/** `paragraphs` for a role or a tag, which are nouns, and `quietText` for a class, which may be anything. */
function nameOfSeveral(selector: Selector): string {
  const words = wordsIn(selector);
  return words && (selector.role ?? /^\w+$/.test(selector.css ?? ''))
    ? camelCase(plural(words))
    : elementName(words, 'text');
}

interface Reading {
  /** A count of zero is expected as it stands: no other test adds to what matches nothing. */
  zero?: boolean;
  /** It states a rule, whose numbers are no counts. */
  rule?: boolean;
  /** The element whose text is read, where that is not the element itself. */
  ref?: Ref;
  name?: string;
  /** It is the only one of its kind on the screen, as a heading is. */
  single?: boolean;
}

/** An assertion on what an element says. Its selector does not depend on that text, unless nothing else finds it. */
export async function checkText(
  visitor: Visitor,
  element: PageElement,
  screen: Screen,
  reading: Reading = {},
): Promise<Step[]> {
  const none = reading.zero && /(?<![\d.,])0 \p{L}+/u.exec(element.text)?.[0];
  const expected = none ? { text: none, whole: false } : expectedText(element.text, visitor.values, reading.rule);
  if (!expected) return [];
  const refs = [reading.ref ?? element.ref];
  const page = pageFor(element, screen);
  const name = (selector: Selector): string => reading.name ?? nameOfSeveral(selector);
  const single = reading.single && (await targetFor(visitor, refs, { page, name }, { purpose: 'read' }));
  if (single) {
    const exactly = expected.whole && refs[0] === element.ref && !element.hasMoreText && reading.name === 'heading';
    return [{ action: exactly ? 'verifyText' : 'verifyTextContains', target: single, args: [expected.text] }];
  }
  const many = reading.single ? nameOfSeveral : name;
  const several = await targetFor(
    visitor,
    refs,
    { page, name: many },
    { purpose: 'read', list: true, amongOthers: true },
  );
  if (several) return [{ action: 'verifyTextContains', target: several, args: [expected.text] }];
  if (typeof expected.text !== 'string') return [];
  const byText = await targetFor(
    visitor,
    [element.ref],
    { page, name: elementName(expected.text, 'text') },
    { purpose: 'act' },
  );
  return byText ? [{ action: 'verifyPresence', target: byText }] : [];
}

/** The elements of `after` whose text `before` shows nowhere, leaving out the data of other tests. */
export function newTexts(before: View | undefined, after: View): PageElement[] {
  const earlier = (before?.elements ?? []).map(({ text }) => text).join('\n');
  const marked = new Set(
    after.lists.flatMap(({ rows }) => rows.filter(({ text }) => MARKER.test(text)).map(({ ref }) => ref)),
  );
  return inFront(after).filter(({ text, row, message }) => {
    if (!text || (row && marked.has(row) && !message) || earlier.includes(text)) return false;
    const part = stablePart(text);
    return MARKER.test(text) ? message !== undefined : !earlier.includes(part);
  });
}

/** The texts that tell most about a change first: prominent words in the content, not data or buttons. */
export function mostTelling(elements: PageElement[]): PageElement[] {
  const score = (at: PageElement): number =>
    Math.min(at.fontSize, 20) +
    (at.level ? 6 : 0) +
    (at.kind === 'control' ? -4 : 0) +
    (at.inCode || /[{}<>"\\]/.test(at.text) ? -6 : 0) +
    (isChrome(at) || at.region === 'complementary' ? -20 : 0) +
    (at.hasMoreText ? -2 : 0) +
    (at.row ? -3 : 0) +
    (stablePart(at.text) === at.text ? 0 : -10) +
    (at.text.length < 8 ? -3 : at.text.length > LONGEST_TEXT ? -4 : 0);
  return elements
    .filter((at) => !at.message && at.region !== 'contentinfo' && stablePart(at.text).length >= SHORTEST_TEXT)
    .map((element) => ({ element, points: score(element) }))
    .sort((a, b) => b.points - a.points)
    .map(({ element }) => element);
}

/** Assertions on the first `count` of the elements for which one can be made. */
export async function checkTexts(
  visitor: Visitor,
  elements: PageElement[],
  screen: Screen,
  count: number,
  reading?: Reading,
): Promise<Step[]> {
  const checks: Step[] = [];
  const distinct = [...groupBy(elements, ({ text }) => text).values()].flatMap((same) => same.slice(0, 1));
  for (const element of distinct.slice(0, count + 2)) {
    // A text with a number in it may have come by itself, from a clock or a poll, so it is never the second proof.
    if (checks.length >= count || (checks.length && stablePart(element.text) !== element.text)) continue;
    checks.push(...(await checkText(visitor, element, screen, reading)));
  }
  return checks;
}

/** An assertion on the text with which a list says that it is empty. */
export function checkEmptyState(visitor: Visitor, fresh: PageElement[], screen: Screen): Promise<Step[]> {
  const texts = mostTelling(fresh).filter(({ kind }) => kind !== 'control');
  const saysNone = texts.filter(({ text }) => soundsLikeNone(text));
  if (!saysNone.length) return checkTexts(visitor, texts, screen, 1);
  return checkTexts(visitor, saysNone, screen, 1, { zero: true, single: true, name: 'noResultsText' });
}

export async function checkMessages(visitor: Visitor, before: View, screen: Screen, count = 1): Promise<Step[]> {
  const { view } = visitor;
  const fresh = newTexts(before, { ...view, dialogs: [] }).filter((at) => at.message && at.kind !== 'control');
  const checks: Step[] = [];
  for (const element of fresh.slice(0, count)) {
    const name = element.message?.error ? 'errorMessage' : 'statusMessage';
    checks.push(...(await checkText(visitor, element, screen, { ref: element.message?.ref, name })));
  }
  return checks;
}
