import { setTimeout as sleep } from 'node:timers/promises';
import pluralize from 'pluralize';
import { appIsDown } from '../runner/session';
import type { SuiteTest } from '../runner/suite';
import { hasFailed, isKnownDefect } from './diagnose';
import { testKey } from './known';
import type { Workshop, Shared, TestRun } from './pass';

/** A call that needed this long when it was waited for had given up too soon, and was no flake. */
const REALLY_SLOW_MS = 250;

export interface Baseline {
  runs: Map<string, TestRun>;
  /** By test: in how many of its runs it failed, and of how many. */
  flaky: Map<string, string>;
}

function wasOnlySlow(first: TestRun, patient: TestRun): boolean {
  const { early, call } = first.outcome?.failure ?? {};
  const key = first.calls.find(({ number }) => number === call)?.key;
  const waited = patient.calls.some((again) => again.key === key && again.ms >= REALLY_SLOW_MS);
  return Boolean(early) && (waited || patient.uses.some(({ slow }) => slow));
}

/** Runs the suite, mending as it goes, and then runs what failed again, to tell a flake from a break. */
export async function runBaseline(workshop: Workshop, { options, lock }: Shared): Promise<Baseline> {
  const { baselineRuns, baselineMode, rerunDelayMs, progress, signal } = options;
  const all = [...workshop.suite.setupTests, ...workshop.suite.tests].filter(({ unfit }) => !unfit);
  progress.stage(`Running ${pluralize('test', all.length, true)}`);
  const runs = await workshop.pass(all, { rescues: true, hurried: true });
  const flaky = new Map<string, string>();
  const failures = new Map(all.map(({ id }) => [id, Number(hasFailed(runs.get(id)))]));

  for (let round = 2; round <= baselineRuns; round++) {
    const isWorthIt = (test: SuiteTest): boolean => {
      const run = runs.get(test.id);
      const isSettled =
        isKnownDefect(test) ||
        flaky.has(test.id) ||
        run?.decline?.why === 'effect' ||
        appIsDown(run?.outcome?.failure?.message ?? '');
      return !isSettled && (hasFailed(run) || baselineMode === 'full');
    };
    const again = all.filter(isWorthIt);
    if (!again.some(({ id }) => !runs.get(id)?.blockedBy)) break;
    progress.stage(`Running ${pluralize('test', again.length, true)} again (${round} of ${baselineRuns})`);
    await sleep(rerunDelayMs, undefined, { signal });
    // With no green run on record, nothing says how long a test's calls may take. Those get their timeouts once.
    const isUnknown = ({ id }: SuiteTest): boolean =>
      round === 2 && !(testKey(id) in lock.errors) && Boolean(runs.get(id)?.outcome?.failure?.early);
    const changes = [...runs.values()]
      .filter((run) => !hasFailed(run))
      .flatMap(({ heals }) =>
        heals.flatMap((heal) => heal.changes.map(({ key, selector }) => [key, selector] as const)),
      );
    for (const hurried of [true, false]) {
      const some = again.filter((test) => isUnknown(test) !== hurried);
      const reran = some.length
        ? await workshop.pass(some, { rescues: true, hurried, changes: changes.map((change) => [...change]) })
        : new Map<string, TestRun>();
      for (const { id } of some) {
        const [before, now] = [runs.get(id) as TestRun, reran.get(id)];
        if (!now || now.blockedBy) continue;
        failures.set(id, (failures.get(id) ?? 0) + Number(hasFailed(now)));
        const differs = !before.blockedBy && hasFailed(before) !== hasFailed(now);
        if (differs && (hurried || !wasOnlySlow(before, now))) flaky.set(id, `${failures.get(id)} of ${round}`);
        else if (hasFailed(before) && (before.blockedBy ?? !hasFailed(now))) runs.set(id, now);
      }
    }
  }
  return { runs, flaky };
}
