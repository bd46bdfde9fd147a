import { join } from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { ensureDirSync } from 'fs-extra';
import { LOCK_FILE, lockText } from '../element/lock';
import { Changes } from '../project/changes';
import { AchillesError } from '../project/errors';
import { posixPath } from '../project/posix-path';
import { redact, redactedJson } from '../project/redact';
import { readTextFile } from '../project/text-file';
import type { Suite, SuiteTest } from '../runner/suite';
import { projectsBefore } from '../runner/unit';
import { probeAbsences } from './absences';
import { runBaseline } from './baseline';
import { hasFailed } from './diagnose';
import { objectionTo } from './objection';
import { outcomeOf } from './outcome';
import { Workshop, share, type TestRun } from './pass';
import { relock } from './relock';
import { markdown } from './report';
import type { RepairOptions, RepairResult } from './result';
import { verify, type Files } from './verify';

const FOLDER = '.achilles/self-repair';

function mustPassFirst(test: SuiteTest, suite: Suite): SuiteTest[] {
  const { tests, setupTests } = suite;
  const inGroup = tests
    .slice(0, Math.max(0, tests.indexOf(test)))
    .filter(({ serialGroup }) => serialGroup && serialGroup === test.serialGroup);
  return [...inGroup, ...setupTests.filter(({ project }) => projectsBefore(suite, test.project).includes(project))];
}

function diffOf(root: string, files: Files): string {
  const patches = [...files].map(([file, { before, after }]) =>
    createTwoFilesPatch(`a/${posixPath(root, file)}`, `b/${posixPath(root, file)}`, before, after),
  );
  return patches.join('').replace(/^=+\n/gm, '');
}

/** Nothing of the user's is written before this, so a run that is killed leaves their files as they were. */
function write(root: string, files: Files, lock: string | undefined): void {
  const stale = [...files].find(([file, { before }]) => readTextFile(file) !== before);
  if (stale)
    throw new AchillesError(
      'BAD_FILE',
      `${posixPath(root, stale[0])} was edited during the run, so no heal was applied.`,
      'Run again.',
    );
  const changes = new Changes(root);
  try {
    for (const [file, { after }] of files) changes.write(posixPath(root, file), after);
    if (lock !== undefined && lock !== readTextFile(join(root, LOCK_FILE))) changes.write(LOCK_FILE, lock);
  } catch (error) {
    changes.rollBack();
    throw error;
  }
}

/** Records what green tests find, heals the locators of red ones where that is sure, and says why the rest are red. */
export async function repair(options: RepairOptions): Promise<RepairResult> {
  const { root, dryRun, playwrightArgs, progress } = options;
  const folder = `${FOLDER}/${new Date().toISOString().replace(/[:.]/g, '-')}`;
  const shared = share(options, join(root, folder));
  progress.stage('Starting Playwright');
  const { suite, repositories, baseline, hollow, sightings } = await Workshop.with(
    shared,
    undefined,
    async (workshop) => {
      ensureDirSync(shared.folder);
      const ran = await runBaseline(workshop, shared);
      return {
        suite: workshop.suite,
        repositories: workshop.repositories,
        baseline: ran,
        ...(await probeAbsences(workshop, shared, ran.runs, true)),
      };
    },
  );

  const { runs, flaky } = baseline;
  const all = [...suite.setupTests, ...suite.tests];
  const tests = all.filter(({ id }) => runs.has(id) && runs.get(id)?.outcome?.status !== 'skipped');
  const sound = tests.filter((test) => !flaky.has(test.id) && !hasFailed(runs.get(test.id)));
  const heals = [...tests.flatMap(({ id }) => runs.get(id)?.heals ?? []), ...hollow.flatMap(({ heal }) => heal ?? [])];
  const dropped = new Map<string, string>();
  for (const { decline, uses } of runs.values())
    for (const { pieces } of decline?.why === 'effect'
      ? uses.filter(({ mended, at }) => mended && at.startsWith(`${decline.place?.file}:${decline.place?.line} `))
      : [])
      for (const key of pieces) dropped.set(key, decline?.detail ?? '');
  const trial = {
    changes: heals.flatMap(({ changes }) => changes),
    tests: sound,
    runs,
    objection: objectionTo(root, suite, repositories),
  };
  const verified = await verify(shared, trial, dropped);

  const reported = tests.map((test) => ({
    test,
    diagnosis: outcomeOf(shared, test, { ...baseline, hollow, heals, verified }, mustPassFirst(test, suite)),
  }));
  const green = reported.filter(({ diagnosis }) => /healed|already-green/.test(diagnosis.outcome));
  const greenRuns = new Map(green.map(({ test: { id } }) => [id, verified.runs.get(id) ?? (runs.get(id) as TestRun)]));
  const lock = relock(
    shared,
    greenRuns,
    [...sightings, ...verified.sightings],
    playwrightArgs.length ? undefined : all.map(({ id }) => id),
  );
  if (!dryRun) write(root, verified.files, lock.locators.length ? lockText(lock) : undefined);

  const result: RepairResult = {
    tests: reported.map(({ test: { title, place, project }, diagnosis }) => ({
      title,
      file: posixPath(root, place.file),
      line: place.line,
      project,
      ...diagnosis,
    })),
    diff: diffOf(root, verified.files),
    changedFiles: dryRun ? [] : [...verified.files.keys()].map((file) => posixPath(root, file)),
    recorded: (dryRun ? shared.lock : lock).locators.length,
    report: `${folder}/report.md`,
  };
  const reports = new Changes(root);
  reports.write(`${FOLDER}/.gitignore`, '*\n');
  reports.write(`${folder}/report.json`, `${redactedJson({ version: 1, ...result }, 2)}\n`);
  reports.write(result.report, redact(markdown(JSON.parse(redactedJson(result)) as RepairResult)));
  return result;
}
