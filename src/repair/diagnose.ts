import { posixPath } from '../project/posix-path';
import { appIsDown } from '../runner/session';
import type { Place, SuiteTest } from '../runner/suite';
import type { Decline } from './messages';
import type { TestRun } from './pass';
import type { Cause, Diagnosis, Evidence } from './result';

const LEAKED = /^(Received|Actual).*(\bNaN\b|(?<!: )\bundefined\b|\[object Object\])/m;

const CAUSES: Record<Decline['why'], [Cause, string]> = {
  gone: ['changed-behaviour', 'The element is gone'],
  ambiguous: ['selector-drift', 'It is not clear which element is meant'],
  blocked: ['changed-behaviour', 'A user could not act on the element'],
  value: ['changed-behaviour', 'An expected value differs'],
  effect: ['changed-behaviour', 'The element is gone'],
  unwritable: ['selector-drift', 'The element has moved'],
};

export function isKnownDefect({ tags, titlePath }: SuiteTest): boolean {
  return [...tags, ...titlePath].some((text) => /@known-defect\b/i.test(text));
}

export function shownPlace(root: string, place?: Place): string | undefined {
  return place && `${posixPath(root, place.file)}:${place.line}`;
}

export function hasFailed(run?: TestRun): boolean {
  return Boolean(run?.outcome?.failure ?? run?.blockedBy) || run?.decline?.why === 'effect';
}

/** The errors of the app in this run that its green run did not have. */
export function newErrors(run: TestRun, known: string[] = []): string[] {
  return run.errors.filter((error) => !known.includes(error));
}

/** Why a test is red, from a run in which nothing could be done about it. */
export function diagnose(root: string, run: TestRun, knownErrors?: string[]): Diagnosis {
  const { blockedBy, outcome, decline, held } = run;
  if (blockedBy)
    return { outcome: 'unresolved', cause: 'blocked', reason: `It cannot run while "${blockedBy.title}" fails.` };
  const { message = '', early } = outcome?.failure ?? {};
  const error = early ? message.replace(/Timeout \d+ms exceeded\./, 'The page could no longer change.') : message;
  const down = appIsDown(error);
  if (down) return { outcome: 'unresolved', cause: 'environment', reason: down.message.split('\n')[0] ?? '' };

  const { locator, before, detail, place, screenshot } = decline ?? {};
  const evidence: Evidence[] = [
    ...run.heals.map((heal) => ({ before: heal.before, after: heal.after, at: shownPlace(root, heal.place) })),
    {
      locator,
      before,
      after: detail,
      at: shownPlace(root, place),
      screenshot: screenshot && posixPath(root, screenshot),
      error: error || undefined,
    },
  ];
  // With no green run to compare, an uncaught exception may always have been there.
  const faults = newErrors(run, knownErrors).filter(
    (fault) => knownErrors !== undefined || !fault.startsWith('an uncaught') || decline?.why !== 'unwritable',
  );
  const leak = LEAKED.exec(error)?.[2];
  if (!held && (faults.length || leak))
    return {
      outcome: 'app-bug',
      cause: 'app-error',
      reason: `The app fails: ${[...faults, ...(leak ? [`it shows ${leak}`] : [])].join('; ')}.`,
      evidence,
    };
  if (decline?.why !== 'effect' && held)
    return {
      outcome: 'operator-pending',
      cause: run.heals.length ? 'selector-drift' : 'environment',
      reason: `A write was held: ${held}.`,
      evidence,
    };
  if (!decline)
    return {
      outcome: 'operator-pending',
      cause: 'changed-behaviour',
      reason: `It fails on no locator: ${error.replace(/^Error: /, '').split('\n')[0]}`,
      evidence,
    };
  const [cause, lead] = CAUSES[decline.why];
  return { outcome: 'operator-pending', cause, reason: `${lead}: ${decline.locator}: ${decline.detail}.`, evidence };
}
