import { stripVTControlCharacters } from 'node:util';
import type { TestInfo } from '@playwright/test';
import type { WorkerError, WorkerEvent } from '../protocol';
import { tell } from './parent';
import { run, RunningTest } from './run';
import { wireProblem } from './wire';

export const SOUNDS_LIKE_VERIFYING = /(^|\.)(verify|assert|expect|should)/i;
const LONGEST_MESSAGE = 1500;

const steps = new Map<string, { category: string; title: string }>();
let stopped = false;

export function isUsersFile(file: string): boolean {
  return !/[\\/]node_modules[\\/]|^node:/.test(file);
}

function textOf(error?: WorkerError): string {
  const text = stripVTControlCharacters(error?.message ?? error?.value ?? '');
  // Playwright's log of a call has what was typed, which may be a password.
  return text.replace(/^(\s*- (?:\w+\.)?(?:fill|type))\(.*/gm, '$1(…)').slice(0, LONGEST_MESSAGE);
}

function begin(testId: string, info: TestInfo): void {
  steps.clear();
  run.test = new RunningTest(testId, info);
  const { longestTestMs = Infinity } = run.job;
  if ((info.timeout || Infinity) > longestTestMs) info.setTimeout(longestTestMs);
  if (run.failed) info.expectedStatus = 'skipped';
  // After a failure Playwright would end this process. After a timeout it must, since the test's body may still run.
  Object.assign(info, { _isFailure: () => info.status === 'timedOut' || info.status === 'interrupted' });
  tell({ type: 'began', test: testId });
}

function end(
  test: RunningTest,
  { status, expectedStatus, duration, errors }: Extract<WorkerEvent, { method: 'testEnd' }>['params'],
): void {
  const failed = test.outOfTime || (status !== 'skipped' && status !== expectedStatus);
  const message = errors.map(textOf).join('\n') || 'It would have run into its timeout.';
  // With no failed call to blame, the test's own code threw: a check of its own, unless it is a slip.
  const thrown = { byAssertion: status === 'failed' && !/^(Type|Reference)Error/.test(message), early: false };
  const cause = test.failure ?? thrown;
  run.plugin?.endTest();
  run.failed ||= failed;
  stopped ||= status === 'timedOut' || status === 'interrupted';
  run.test = undefined;
  tell({
    type: 'ended',
    outcome: {
      id: test.id,
      status: failed ? 'failed' : status === 'passed' ? 'passed' : 'skipped',
      ms: duration,
      assertions: test.assertions,
      failure: failed ? { waitedFor: test.waitedFor, ...cause, message } : undefined,
    },
  });
}

function enterStep(test: RunningTest, step: Extract<WorkerEvent, { method: 'stepBegin' }>['params']): void {
  const { stepId, title, category, location, parentStepId } = step;
  steps.set(stepId, { category, title });
  if (location && isUsersFile(location.file)) {
    test.place = location;
    test.verifying = category === 'expect' || (category === 'test.step' && SOUNDS_LIKE_VERIFYING.test(title));
  }
  if (category === 'expect' && test.phase === 'body') test.assertions++;
  if (category === 'hook' && !parentStepId && title === 'After Hooks') {
    test.keepCause();
    test.phase = 'cleanup';
  }
}

function leaveStep(test: RunningTest, stepId: string, error?: WorkerError): void {
  const { category, title } = steps.get(stepId) ?? {};
  steps.delete(stepId);
  if (category === 'expect' && error) test.blame({ early: false, ...test.failure, byAssertion: test.phase === 'body' });
  if (category !== 'hook' || title !== 'Before Hooks') return;
  if (error) test.blame({ early: false, ...test.failure, byAssertion: false });
  test.phase = 'body';
}

/** Follows what the worker would have told Playwright's runner. `closeRun` says whether the browser is left clean. */
export function follow(event: WorkerEvent, tests: { info(): TestInfo }, closeRun: () => boolean): void {
  const { test } = run;
  if (event.method === 'testBegin') begin(event.params.testId, tests.info());
  else if (event.method === 'stepBegin' && test) enterStep(test, event.params);
  else if (event.method === 'stepEnd' && test) leaveStep(test, event.params.stepId, event.params.error);
  else if (event.method === 'testEnd' && test) end(test, event.params);
  else if (event.method === 'done') {
    const { fatalErrors, fatalUnknownTestIds, stoppedDueToUnhandledErrorInTestFail } = event.params;
    const unknown =
      fatalUnknownTestIds && 'The test is not in its file when that is loaded again. Does its title change?';
    const problem = wireProblem() ?? unknown ?? (textOf(fatalErrors[0]) || undefined);
    tell({
      type: 'done',
      reusable: closeRun() && !stopped && !problem && !stoppedDueToUnhandledErrorInTestFail,
      problem,
    });
  }
}
