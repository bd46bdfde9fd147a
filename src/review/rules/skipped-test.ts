import type { Change, TestChange } from '../change';
import { isBroughtBy } from '../compare/actions';
import { Pairing } from '../compare/pair-up';
import { deselections } from '../compare/selection';
import { actionsOf, type Action, type TracedTest } from '../playwright/traced-test';
import { show, showAll } from '../trace/show';
import { NOTHING, truthOf } from '../trace/value';
import { sitesOf, type Objection, type Rule } from './rule';

const EFFECTS: Record<string, string> = {
  'test.skip': 'test.skip keeps a test from running.',
  'test.fixme': 'test.fixme keeps a test from running.',
  'test.fail': 'test.fail counts a failing test as passed.',
  'test.only': '.only keeps all other tests from running.',
  'test.if': 'This test is now declared only under a condition.',
  exit: 'process.exit ends the run before the tests do.',
  '=': 'This overwrites the result of a test.',
};

export const skippedTest: Rule = {
  name: 'skipped-test',
  *check(change) {
    for (const test of change.tests) {
      yield* newMarks(test, change);
      if (test.before && isKnownDefect(test.after) && !isKnownDefect(test.before)) {
        yield {
          sites: [test.after.site],
          message: `"${test.after.titles.join(' › ')}" is now a @known-defect, so its failure is accepted.`,
        };
      }
    }
    yield* deselections(change);
  },
};

function* newMarks(test: TestChange, { edits }: Change): Iterable<Objection> {
  const [before = [], after = []] = [test.before, test.after].map((version) => actionsOf(version).filter(isMark));
  const key = ({ name, args, flow }: Action): string =>
    `${name} ${showAll([...args.slice(0, 1), ...flow.conditions.map(({ value }) => value)])}`;
  const wasAlwaysSkipped = before.some(
    ({ name, args, flow }) => /skip|fixme/.test(name) && args.length + flow.conditions.length === 0,
  );
  for (const mark of new Pairing(before, after).by(key).after) {
    if ((wasAlwaysSkipped && mark.name !== 'test.only') || (!test.before && mark.name === 'test.if')) continue;
    if (isBroughtBy(test, mark, edits)) yield { sites: sitesOf(mark), message: EFFECTS[mark.name] ?? '' };
  }
}

function isMark({ name, receiver = NOTHING, args: [condition] }: Action): boolean {
  if (name === 'exit') return show(receiver) === 'process';
  if (name === '=') return /^testInfo\.(status|expectedStatus|errors)\b/.test(show(receiver));
  return Object.hasOwn(EFFECTS, name) && !(condition && truthOf(condition) === false);
}

function isKnownDefect({ titles, tags }: TracedTest): boolean {
  return [...titles, ...tags].some((text) => text.includes('@known-defect'));
}
