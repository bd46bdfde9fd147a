import type { SuiteTest } from '../runner/suite';
import type { Hollow } from './absences';
import type { Baseline } from './baseline';
import { diagnose, hasFailed, isKnownDefect, shownPlace } from './diagnose';
import { testKey } from './known';
import type { Heal } from './messages';
import type { Shared } from './pass';
import type { Diagnosis, Evidence } from './result';
import type { Verified } from './verify';

export interface Findings extends Baseline {
  hollow: Hollow[];
  heals: Heal[];
  verified: Verified;
}

function evidenceOf(root: string, heals: Heal[]): Evidence[] {
  return heals.map(({ before, after, place, changes }) => ({
    before,
    after,
    at: shownPlace(root, place),
    locator: changes.flatMap(({ edits }) => edits.map((edit) => `${edit.before} → ${edit.after}`)).join('; '),
  }));
}

function ofGreenRun(
  root: string,
  test: SuiteTest,
  { runs, hollow, heals, verified }: Findings,
  others: SuiteTest[],
): Diagnosis {
  const own = hollow.filter((entry) => entry.test.id === test.id);
  const mendedIn = ({ id }: SuiteTest): string[] =>
    runs.get(id)?.uses.flatMap(({ mended, pieces }) => (mended ? pieces : [])) ?? [];
  const needed = new Set([...mendedIn(test), ...own.flatMap(({ heal }) => heal?.changes.map(({ key }) => key) ?? [])]);
  const used = heals.filter(({ changes }) => changes.some(({ key }) => needed.has(key)));
  const evidence = evidenceOf(root, used);
  const lost = used.flatMap(({ changes }) => changes).find(({ key }) => !verified.kept.has(key));
  const cause = own.some(({ heal }) => heal) && !mendedIn(test).length ? 'falsely-green' : 'selector-drift';
  if (lost)
    return {
      outcome: 'operator-pending',
      cause,
      reason: `A heal was found and not kept: ${verified.dropped.get(lost.key) ?? 'no green test vouches for it'}.`,
      evidence,
    };

  const stale = own.find(({ sighting, heal }) => sighting && !heal);
  const at = shownPlace(root, (stale ?? own[0])?.absence.place);
  if (stale)
    return {
      outcome: 'operator-pending',
      cause: 'falsely-green',
      reason: `The check at ${at} can no longer fail: its locator used to find something on ${stale.sighting?.route}, and now finds nothing anywhere.`,
      evidence,
    };
  if (used.length) {
    const lead = cause === 'falsely-green' ? 'It was green only because its locator found nothing anywhere. ' : '';
    return {
      outcome: 'healed',
      cause,
      reason: `${lead}${[...new Set(evidence.map(({ locator }) => locator))].join('; ')}`,
      evidence,
    };
  }
  const blocker = others.find((other) => mendedIn(other).length);
  if (blocker) {
    const isMended = mendedIn(blocker).every((key) => !verified.dropped.has(key));
    return {
      outcome: isMended ? 'healed' : 'unresolved',
      cause: 'blocked',
      reason: `It ${isMended ? 'was' : 'is'} blocked by "${blocker.title}".`,
    };
  }
  if (isKnownDefect(test))
    return {
      outcome: 'already-green',
      notable: true,
      reason: 'It is marked @known-defect, and now passes. Remove the mark.',
    };
  if (own.length)
    return {
      outcome: 'already-green',
      notable: true,
      reason: `The check at ${at} may be unable to fail: its locator finds nothing on any page of the suite.`,
    };
  return { outcome: 'already-green', reason: 'It passes.' };
}

/** `before` are the tests that have to pass for this one to run. */
export function outcomeOf(
  { options: { root }, lock }: Shared,
  test: SuiteTest,
  findings: Findings,
  before: SuiteTest[],
): Diagnosis {
  const run = findings.runs.get(test.id);
  const flaky = findings.flaky.get(test.id);
  if (flaky)
    return {
      outcome: 'operator-pending',
      cause: 'flake',
      reason: `It is flaky: it failed in ${flaky} runs of the same code.`,
      evidence: run && diagnose(root, run).evidence,
    };
  if (!run) return { outcome: 'unresolved', cause: 'environment', reason: `It was not run: ${test.unfit}.` };
  if (!hasFailed(run)) return ofGreenRun(root, test, findings, before);
  const diagnosis = diagnose(root, run, lock.errors[testKey(test.id)]);
  return isKnownDefect(test) && diagnosis.cause !== 'environment'
    ? { ...diagnosis, outcome: 'known-defect' }
    : diagnosis;
}
