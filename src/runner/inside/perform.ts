import { basename } from 'node:path';
import type { Call } from '../job';
import { traffic } from './contexts';
import { patiently, type Wait } from './give-up';
import { tell } from './parent';
import { run, type RunningTest } from './run';

/** A poll or a push this soon after a call began may only have crossed it. */
const BY_CHANCE_MS = 300;

export const AT_ONCE = { ms: 0, pushes: 0 };

export type Limits = { signal?: AbortSignal; timeout?: number };
type Attempt<T> = (limits: Limits, number: number) => Promise<T>;

let calls = 0;

export function latestCall(): number {
  return calls;
}

export function both(a?: AbortSignal, b?: AbortSignal): AbortSignal | undefined {
  return a && b ? AbortSignal.any([a, b]) : (a ?? b);
}

/** Makes one call of a test: tells the parent of it, lets it give up early, and notes it as the cause if it fails. */
export async function perform<T>(
  test: RunningTest,
  about: Pick<Call, 'kind' | 'method' | 'typed' | 'place'> & { verifying: boolean },
  wait: Omit<Wait, 'green'> & { mayGiveUp: boolean },
  attempt: Attempt<T>,
): Promise<T> {
  const { verifying, ...described } = about;
  const { place, method, kind } = described;
  const key = test.keyFor(`${place ? `${basename(place.file)}:${place.line}:${place.column}` : ''} ${method}`);
  const call: Call = { ...described, number: ++calls, key, phase: test.phase };
  // Once a test has failed, nothing that it waits for can change its result.
  const green = run.job.hurried || (test.hasFailed && run.job.green) ? AT_ONCE : run.job.green?.[test.id]?.[key];
  const byAssertion = (verifying || kind === 'assertion') && test.phase === 'body';
  const began = Date.now();
  let [passed, early] = [false, false];
  tell({ type: 'calling', call });
  test.keepCause();
  if (!test.hasFailed) test.waitedFor = green ? undefined : 'a call that was not quick in the green run';
  // If the test runs out of time, this call is the cause.
  test.blame({ byAssertion, call: call.number, early });
  try {
    const result = await patiently(
      { ...wait, green: wait.mayGiveUp ? green : undefined },
      (limits) => attempt(limits, call.number),
      () => (early = true),
    );
    passed = true;
    return result;
  } finally {
    const ms = Date.now() - began;
    const outlastsTest = !wait.timeout || wait.timeout - ms > test.remainingMs;
    test.outOfTime ||= early && outlastsTest && call.phase !== 'cleanup';
    test.blame(passed ? undefined : { byAssertion, call: call.number, early, waitedFor: test.waitedFor });
    tell({
      type: 'called',
      call: {
        ...call,
        passed,
        ms,
        pushes: test.pushes,
        waitedOnBackground: traffic.backgroundAt > began + BY_CHANCE_MS,
      },
    });
  }
}
