import pluralize from 'pluralize';
import { groupBy } from '../project/group-by';
import { inLanes, type Lane } from '../runner/lane';
import type { SuiteTest } from '../runner/suite';
import type { Judge } from './judge';
import type { Cover, Mutant } from './mutant';
import type { Subject } from './subject';

const MOST_TRIES = 8;
const MOST_OF_AN_OPERATOR = 3;

export interface Suspect {
  test: SuiteTest;
  /** How many times its body called `expect`. */
  assertions: number;
}

/** The mutants that this test's assertions are likeliest to catch, and of different kinds. */
function bestFor(met: { mutant: Mutant; cover: Cover }[], earlier: Set<string>): Mutant[] {
  const fair = met
    // In a serial group, an earlier test that meets the mutant would fail first.
    .filter(
      ({ mutant, cover }) => !cover.idle && !cover.blocksAction && !mutant.covers.some(({ test }) => earlier.has(test)),
    )
    .sort((a, b) => b.cover.odds - a.cover.odds || a.mutant.id.localeCompare(b.mutant.id));
  const mixed = new Set(
    [...groupBy(fair, ({ mutant }) => mutant.operator).values()].flatMap((same) => same.slice(0, MOST_OF_AN_OPERATOR)),
  );
  return fair
    .filter((entry) => mixed.has(entry))
    .slice(0, MOST_TRIES)
    .map(({ mutant }) => mutant);
}

/**
 * Judging stops at the first catch, so a test that has caught nothing may only have had no turn. Here each such test
 * gets its turn, at the mutants aimed at it, whether or not they are in the sample.
 */
export async function findWeakTests(
  judge: Judge,
  lanes: Lane[],
  pool: Mutant[],
  suspects: Suspect[],
  deadline: number,
): Promise<Map<SuiteTest, string>> {
  const { ledger, subjects } = judge;
  const met = groupBy(
    pool.flatMap((mutant) => mutant.covers.map((cover) => ({ mutant, cover }))),
    ({ cover }) => cover.test,
  );
  const subjectOf = new Map(subjects.flatMap((subject) => subject.tests.map((test) => [test, subject])));
  const cases = suspects.flatMap((suspect) => {
    const subject = subjectOf.get(suspect.test);
    const earlier = new Set(subject?.tests.slice(0, subject.tests.indexOf(suspect.test)).map(({ id }) => id));
    return subject ? { ...suspect, subject, tries: bestFor(met.get(suspect.test.id) ?? [], earlier) } : [];
  });
  const hasCaught = (test: SuiteTest, subject: Subject): boolean =>
    (met.get(test.id) ?? []).some(({ mutant }) => {
      const outcome = ledger.get(mutant, subject);
      return outcome?.result === 'caught' && outcome.test === test.id && outcome.byAssertion;
    });
  const nextFor = ({ test, subject, tries }: (typeof cases)[number]): Mutant | undefined =>
    subject.out || hasCaught(test, subject) ? undefined : tries.find((mutant) => !ledger.get(mutant, subject));

  await inLanes(lanes, cases, async (entry, lane) => {
    for (let next = nextFor(entry); next && Date.now() < deadline; next = nextFor(entry)) {
      await judge.begin(lane);
      await judge.try(next, entry.subject, lane);
    }
  });

  return new Map(
    cases.flatMap((entry): [SuiteTest, string][] => {
      const { test, subject, tries, assertions } = entry;
      if (subject.out || hasCaught(test, subject) || nextFor(entry)) return [];
      if (!assertions) return [[test, 'it has no assertion']];
      const faced = tries.filter((mutant) => {
        const outcome = ledger.get(mutant, subject);
        return outcome?.result === 'caught'
          ? outcome.test === test.id
          : outcome?.result === 'passed' && outcome.applied;
      });
      return faced.length
        ? [[test, `its assertions caught none of the ${pluralize('mutant', faced.length, true)} aimed at it`]]
        : [];
    }),
  );
}
