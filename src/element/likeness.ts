import type { Fingerprint } from './fingerprint';
import { wordsOf } from './words';

/** What each agreement is worth. The first group says who an element is, and the second only where it stands. */
const POINTS = {
  testId: 5,
  id: 3.5,
  fieldName: 3,
  name: 4,
  target: 3,
  hint: 2,
  classes: 2.5,
  role: 1,
  tag: 0.5,
  type: 0.5,

  row: 2,
  column: 2.5,
  ancestors: 2,
  heading: 1,
  landmarks: 1,
  neighbour: 1,
};
/** Names with no word in common. */
const OTHER_NAME = -1.5;
/** A "Show" link beside a caption may become the caption itself. */
const TOOK_ITS_CAPTION = 2;
/** Text that is alike and not the same counts for this share, at most. */
const NEARLY = 0.6;

const TEST_IDS = ['data-testid', 'data-test', 'data-test-id', 'data-cy', 'data-qa'];
const HINTS = ['placeholder', 'title', 'alt', 'for', 'value'];

export interface Likeness {
  points: number;
  /** Something that names the element is the same: a test id, an id, a name, a target or all its classes. */
  anchored: boolean;
  /** Its words are the same, whatever their typography. */
  sameWords: boolean;
}

function overlap(a: string[] = [], b: string[] = []): number {
  const shared = new Set(a.filter((item) => b.includes(item))).size;
  return shared && shared / new Set([...a, ...b]).size;
}

/** Quotes, dashes, colons and letter case are how a text is set, not what it says. A lone symbol is all that it says. */
export function plainWords(text = ''): string {
  return (
    wordsOf(
      text
        .normalize('NFKC')
        .toLowerCase()
        .replace(/['’‘`]/g, ''),
    ).join(' ') || text.trim()
  );
}

function alike(a?: string, b?: string): number {
  if (!a || !b) return 0;
  return plainWords(a) === plainWords(b) ? 1 : NEARLY * overlap(wordsOf(a), wordsOf(b));
}

function same(a?: string, b?: string): number {
  return Number(a !== undefined && a === b);
}

function cannotBe(old: Fingerprint, now: Fingerprint): boolean {
  const isApart = (kind: Fingerprint['kind']): boolean => (old.kind === kind) !== (now.kind === kind);
  const typeOf = ({ attributes }: Fingerprint): string =>
    /^(password|checkbox|radio|file)$/.exec(attributes?.type ?? '')?.[0] ?? '';
  return isApart('field') || isApart('frame') || typeOf(old) !== typeOf(now);
}

/** With `blind`, the element's own text counts for nothing, since that is what a test is about to check. */
export function likeness(old: Fingerprint, now: Fingerprint, blind = false): Likeness {
  if (cannotBe(old, now)) return { points: 0, anchored: false, sameWords: false };
  const [a = {}, b = {}] = [old.attributes, now.attributes];
  const [oldName, name] = [old, now].map((print) => (blind && print.text ? undefined : (print.name ?? print.text)));
  const identity = {
    testId: Math.max(...TEST_IDS.map((key) => alike(a[key], b[key]))),
    id: alike(a.id, b.id),
    fieldName: same(a.name, b.name),
    name: alike(oldName, name),
    target: same(old.target, now.target),
    hint: Math.max(...HINTS.map((key) => alike(a[key], b[key]))),
    classes: overlap(old.classes, now.classes),
  };
  const others = {
    role: same(old.role, now.role),
    tag: same(old.tag, now.tag),
    type: same(a.type, b.type),
    row: Number(alike(old.row, now.row) === 1),
    column: alike(old.column, now.column),
    ancestors: overlap(old.ancestors, now.ancestors),
    heading: alike(old.heading, now.heading),
    landmarks: overlap(old.landmarks, now.landmarks),
    neighbour: alike(old.before, now.before) + alike(old.after, now.after),
  };
  const agreed = Object.entries({ ...identity, ...others }).reduce(
    (sum, [key, share]) => sum + share * POINTS[key as keyof typeof POINTS],
    0,
  );
  // Every button of a form has the form's target.
  const isRenamed = Boolean(oldName && name && !identity.name);
  // Many controls share their classes.
  const naming = {
    ...identity,
    target: old.tag === 'a' ? identity.target : 0,
    classes: isRenamed ? 0 : identity.classes,
  };
  return {
    points: agreed + (isRenamed ? (alike(old.before, name) === 1 ? TOOK_ITS_CAPTION : OTHER_NAME) : 0),
    anchored: Object.values(naming).includes(1),
    sameWords: identity.name === 1,
  };
}
