import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import pluralize from 'pluralize';
import type { Plan } from '../plan/plan';
import { AchillesError } from '../project/errors';
import { escapeRegExp } from '../project/escape-reg-exp';
import type { Layout } from '../project/layout';
import type { Progress } from '../project/progress';
import { runSuite } from '../runner/run-suite';
import type { WrittenTest } from './suite-files';

const RUNS = 3;
/** At least two, so that tests which disturb each other show it. */
const WORKERS = Math.min(Math.max(2, Math.floor(availableParallelism() / 2)), 6);
const USUAL_TEST_MS = 700;

interface VerifyOptions {
  layout: Layout;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  progress: Progress;
  /** Writes the suite with these plans only. */
  write: (plans: Plan[]) => WrittenTest[];
}

function firstLine(error = ''): string {
  return error.replace(/^Error: /, '').split('\n')[0] ?? '';
}

/** Runs the new tests three times, shuffled, and leaves only those written that passed each time. */
export async function keepGreen(
  plans: Plan[],
  { layout, env, signal, progress, write }: VerifyOptions,
): Promise<{ tests: WrittenTest[]; failed: Map<Plan, string> }> {
  const failed = new Map<Plan, string>();
  let tests = write(plans);
  let expectedMs = 2000 + tests.length * USUAL_TEST_MS;
  for (let run = 1; run <= RUNS && tests.length; run++) {
    progress.stage(`Running ${pluralize('test', tests.length, true)}, shuffled (${run} of ${RUNS})`, expectedMs);
    const started = Date.now();
    const files = [...new Set(tests.map(({ file }) => `${escapeRegExp(`/${basename(file)}`)}$`))];
    const results = await runSuite({
      root: layout.root,
      config: layout.config,
      args: [...files, `--workers=${WORKERS}`, '--shuffle'],
      env,
      signal,
    });
    expectedMs = Date.now() - started;
    const setup = results.find(({ file, status }) => file === basename(layout.setup) && status === 'failed');
    if (setup)
      throw new AchillesError(
        'RUNNER_FAILED',
        `The setup project fails: ${firstLine(setup.error)}`,
        `Check that the app is still up, and ${layout.setup} if it is your own.`,
      );
    for (const { plan, file } of tests) {
      const own = results.filter((result) => result.file === basename(file) && result.title === plan.title);
      const bad = own.find(({ status }) => status !== 'passed');
      if (bad ?? !own.length)
        failed.set(plan, `it failed in run ${run} of ${RUNS}: ${firstLine(bad?.error) || 'it did not run'}`);
    }
    if (tests.some(({ plan }) => failed.has(plan))) tests = write(plans.filter((plan) => !failed.has(plan)));
  }
  return { tests, failed };
}
