import type { SuiteTest } from '../runner/suite';
import { hasFailed } from './diagnose';
import { testKey, testOfUse, type Known } from './known';
import type { Absence, Heal } from './messages';
import type { Workshop, Shared, TestRun } from './pass';
import { pathOf } from './source/path';

/** A check that something is absent, whose locator found nothing anywhere in the suite. */
export interface Hollow {
  test: SuiteTest;
  absence: Absence;
  /** Where it used to find something. */
  sighting?: Known;
  heal?: Heal;
}

/** A locator that finds nothing anywhere makes a check that cannot fail. This looks for what each could find. */
export async function probeAbsences(
  workshop: Workshop,
  { known, options }: Shared,
  runs: Map<string, TestRun>,
  rescues: boolean,
): Promise<{ hollow: Hollow[]; sightings: Known[] }> {
  const green = [...workshop.suite.setupTests, ...workshop.suite.tests].filter(
    ({ id }) => runs.has(id) && !hasFailed(runs.get(id)),
  );
  const finding = [...runs.values()].flatMap(({ uses }) => uses.filter(({ count }) => count));
  const [selectors, pieces] = [
    new Set(finding.map(({ selector }) => selector)),
    new Set(finding.flatMap((use) => use.pieces)),
  ];
  const isProven = ({ selector, links, files, isCall }: Absence): boolean =>
    // A value that a test made up is on no other run's pages.
    selectors.has(selector) ||
    /‹typed›|…/.test(selector) ||
    pathOf(links, files, isCall).pieces.every(({ key }) => pieces.has(key));
  const sightingOf = ({ selector }: Absence): Known | undefined =>
    known.find((entry) => entry.sighting && entry.selector === selector);
  let open: Hollow[] = green.flatMap((test) =>
    (runs.get(test.id)?.absences ?? [])
      .filter((absence) => !isProven(absence))
      .map((absence) => ({ test, absence, sighting: sightingOf(absence) })),
  );
  if (open.length) options.progress.stage('Checking that what tests expect to be absent could be found');

  const sightings: Known[] = [];
  const healed: Hollow[] = [];
  const visited = new Set<string>();
  const changes = [...runs.values()]
    .filter((run) => !hasFailed(run))
    .flatMap(({ heals }) => heals.flatMap((heal) => heal.changes));
  const likeliest = green.filter((test) =>
    open.some(
      ({ test: own, sighting }) => own === test || sighting?.uses.some((use) => testOfUse(use) === testKey(test.id)),
    ),
  );
  for (const tests of [likeliest, green.filter((test) => !likeliest.includes(test))]) {
    if (!open.length || !tests.length) continue;
    const probes = [...new Map(open.map(({ absence }) => [absence.selector, absence])).values()];
    const reran = [
      ...(
        await workshop.pass(tests, {
          probes,
          rescues,
          hurried: rescues,
          changes: changes.map(({ key, selector }) => [key, selector]),
        })
      ).values(),
    ];
    const [uses, heals] = [reran.flatMap((run) => run.uses), reran.flatMap((run) => run.heals)];
    for (const { route } of uses) visited.add(route);
    open = open.filter((hollow) => {
      const { selector } = hollow.absence;
      const heal = heals.find(({ absence }) => absence === selector);
      const sighting = uses.find((use) => use.sighting && use.selector === selector);
      if (heal) healed.push({ ...hollow, heal });
      else if (sighting) sightings.push(sighting);
      return !heal && !sighting;
    });
  }
  // If no test got to the page where it used to match, nothing is known.
  return { hollow: [...healed, ...open.filter(({ sighting }) => !sighting || visited.has(sighting.route))], sightings };
}
