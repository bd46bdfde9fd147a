import type { SuiteTest } from '../runner/suite';
import { hasFailed } from './diagnose';
import { testKey, testOfUse } from './known';
import type { Heal } from './messages';
import { Workshop, type Shared } from './pass';

/** The arguments that say which config to load, without those that pick tests. */
export function unfiltered(args: string[]): string[] {
  return args.filter((arg) => arg.startsWith('--config='));
}

/** The tests that a filter left out and that use a changed locator: as the lock says or, without it, as their imports allow. */
function bystandersOf(
  { suite, repositories }: Workshop,
  { known, lock }: Shared,
  changes: Heal['changes'],
  ran: ReadonlyMap<string, unknown>,
): SuiteTest[] {
  const users = new Set(
    known
      .filter(({ code }) => changes.some((change) => code.includes(change.code)))
      .flatMap(({ uses }) => uses.map(testOfUse)),
  );
  const edited = changes.flatMap(({ edits }) => edits.map(({ file }) => file));
  const mayUse = ({ spec }: SuiteTest): boolean =>
    edited.some((file) => [spec, ...(suite.imports[spec] ?? []), ...repositories].includes(file));
  return suite.tests.filter(
    (test) =>
      !ran.has(test.id) &&
      !test.unfit &&
      (testKey(test.id) in lock.errors ? users.has(testKey(test.id)) : mayUse(test)),
  );
}

/** The tests outside the filters that fail with the changes. */
export async function failingBystanders(
  edited: Workshop,
  shared: Shared,
  changes: Heal['changes'],
  ran: ReadonlyMap<string, unknown>,
): Promise<SuiteTest[]> {
  let passing = bystandersOf(edited, shared, changes, ran);
  const failing: SuiteTest[] = [];
  for (let run = 0; run < shared.options.verifyRuns && passing.length; run++) {
    const runs = await edited.pass(passing, { plain: true, strict: true, hurried: true });
    failing.push(...passing.filter(({ id }) => hasFailed(runs.get(id))));
    passing = passing.filter((test) => !failing.includes(test));
  }
  return failing;
}

/** Of tests that fail with the changes, those that pass without them. */
export function passingToday(shared: Shared, tests: SuiteTest[]): Promise<SuiteTest[]> {
  const today = async (workshop: Workshop): Promise<SuiteTest[]> => {
    const runs = await workshop.pass(tests, { plain: true, hurried: true });
    return tests.filter(({ id }) => !hasFailed(runs.get(id)));
  };
  return Workshop.with(shared, undefined, today, unfiltered(shared.options.playwrightArgs));
}
