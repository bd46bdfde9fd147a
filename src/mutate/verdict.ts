import type { SuiteTest } from '../runner/suite';
import type { Outcome } from './ledger';
import type { Cover, Mutant } from './mutant';
import type { Verdict } from './result';
import type { Subject } from './subject';

/** A subject that meets a mutant, by the best of its tests. */
export interface Meeting {
  subject: Subject;
  cover: Cover;
  outcome?: Outcome;
}

export interface Decision {
  verdict: Verdict;
  catches: Extract<Outcome, { result: 'caught' }>[];
  reason?: string;
  /** For one that was not caught: the test that came nearest. */
  missedBy?: Cover;
}

export function isExpected({ expectedCatchers = [] }: Mutant, { titlePath }: SuiteTest): boolean {
  const spellings = [titlePath.join(' › '), titlePath.join(' ')];
  return expectedCatchers.some((part) => spellings.some((title) => title.includes(part)));
}

/** The verdict, or else the meetings of which one has to be run next. */
export function decide(mutant: Mutant, meetings: Meeting[], skipsIdle: boolean): Decision | Meeting[] {
  const testsOf = ({ subject }: Meeting): SuiteTest[] => [...subject.earlier, ...subject.tests];
  const open = meetings.filter(({ subject, outcome }) => !outcome && !subject.out);
  const failed = meetings.flatMap((meeting) =>
    meeting.outcome?.result === 'caught' ? { meeting, outcome: meeting.outcome } : [],
  );
  const expecting = (meeting: Meeting): boolean => meeting.subject.tests.some((test) => isExpected(mutant, test));
  const right = failed.filter(
    ({ meeting, outcome }) =>
      !mutant.expectedCatchers?.length ||
      testsOf(meeting).some((test) => test.id === outcome.test && isExpected(mutant, test)),
  );
  if (right.length) return { verdict: 'CAUGHT', catches: right.map(({ outcome }) => outcome) };
  if (open.some(expecting)) return open.filter(expecting);

  const catches = failed.map(({ outcome }) => outcome);
  const unchecked = (reason: string): Decision => ({ verdict: 'UNCHECKED', catches, reason });
  const heard = meetings.filter(({ outcome }) => outcome && outcome.result !== 'unknown');
  const byOdds = heard.toSorted((a, b) => b.cover.odds - a.cover.odds);
  const lacksCatcher = Boolean(mutant.expectedCatchers?.length) && !heard.some(expecting);
  if (failed.length && !lacksCatcher) return { verdict: 'WRONG-TEST', catches, missedBy: byOdds[0]?.cover };

  const appliedIn = byOdds.find(({ outcome }) => outcome?.result === 'passed' && outcome.applied);
  const telling = open.filter(({ cover }) => !skipsIdle || !cover.idle);
  if (!failed.length && telling.length) return telling;
  // The mutant makes no difference to these, but a survivor needs proof that it ran.
  if (!failed.length && open.length && !appliedIn) return open;

  for (const { outcome, subject, cover } of meetings) {
    if (outcome?.result === 'unknown') return unchecked(outcome.why);
    if (!outcome && subject.out?.spoiled && !cover.idle)
      return unchecked(`"${subject.tests[0].title}" could no longer be run`);
  }
  if (lacksCatcher) return unchecked('its expected catchers are left out');
  if (!heard.length) return unchecked('all the tests that meet it are left out');
  if (appliedIn) return { verdict: 'SURVIVED', catches, missedBy: appliedIn.cover };
  if (mutant.fault().proof === 'none')
    return unchecked('no test failed, and it has no appliedWhen to show that it applied');
  return { verdict: 'VOID', catches, reason: 'it never applied in a page of the tests' };
}
