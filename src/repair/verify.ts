import pluralize from 'pluralize';
import { groupBy } from '../project/group-by';
import type { SuiteTest } from '../runner/suite';
import { probeAbsences } from './absences';
import { failingBystanders, passingToday, unfiltered } from './bystanders';
import { hasFailed } from './diagnose';
import { isLikerARival } from './identify';
import type { Known } from './known';
import type { Heal } from './messages';
import { Workshop, type Shared, type TestRun } from './pass';
import { applyEdits, isSameEdit, overlaps, type Edit } from './source/edit';

export type Change = Heal['changes'][number];
export type Files = NonNullable<ReturnType<typeof applyEdits>>;

export interface Verified {
  /** The keys of the pieces whose changes stand. */
  kept: Set<string>;
  files: Files;
  runs: Map<string, TestRun>;
  sightings: Known[];
  /** By piece: why its change was dropped. */
  dropped: Map<string, string>;
}

export interface Trial {
  changes: Change[];
  tests: SuiteTest[];
  /** The runs in which the changes were found. */
  runs: Map<string, TestRun>;
  /** What is wrong with these files, as a change to a suite. */
  objection: (files: Files) => string | undefined;
}

/** The latest change to each piece, unless it would write over another's. */
function compatible(changes: Change[], dropped: Map<string, string>): { chosen: Change[]; edits: Edit[] } {
  const edits: Edit[] = [];
  const chosen = [...groupBy(changes, ({ key }) => key).values()].flatMap((all) => {
    const change = all.at(-1) as Change;
    if (dropped.has(change.key)) return [];
    const fresh = change.edits.filter((edit) => !edits.some((other) => isSameEdit(edit, other)));
    if (fresh.some((edit) => edits.some((other) => overlaps(edit, other))))
      dropped.set(change.key, 'the same code needs another change for another test');
    else edits.push(...fresh);
    return dropped.has(change.key) ? [] : change;
  });
  return { chosen, edits };
}

/** A green run proves little, so each changed locator must also find what it found when the change was chosen. */
function strayIn(before: TestRun | undefined, after: TestRun | undefined, keys: Set<string>): string | undefined {
  const now = groupBy(after?.uses ?? [], ({ at }) => at.replace(/:\d+ /, ' '));
  for (const [at, uses] of groupBy(before?.uses ?? [], (use) => use.at.replace(/:\d+ /, ' '))) {
    for (const [
      index,
      {
        pieces,
        found: [old],
        rivals,
        count,
      },
    ] of uses.entries()) {
      const [print] = now.get(at)?.length === uses.length ? (now.get(at)?.[index]?.found ?? []) : [];
      if (!old || !print || count > 1 || !pieces.some((key) => keys.has(key))) continue;
      if (isLikerARival({ found: [old], rivals }, print)) return 'it finds another element there';
    }
  }
  return undefined;
}

async function runAll(
  workshop: Workshop,
  shared: Shared,
  users: SuiteTest[],
  { runs: before }: Trial,
  keys: Set<string>,
): Promise<{ runs: Map<string, TestRun>; failed: Map<SuiteTest, string> }> {
  const { verifyRuns, progress } = shared.options;
  let recorded = new Map<string, TestRun>();
  const failed = new Map<SuiteTest, string>();
  for (let run = 1; run <= verifyRuns && !failed.size; run++) {
    progress.stage(`Verifying ${pluralize('test', users.length, true)} (${run} of ${verifyRuns})`);
    const runs = await workshop.pass(users, { plain: run > 1, strict: true });
    if (run === 1) recorded = runs;
    for (const test of users) {
      const { outcome, blockedBy } = runs.get(test.id) ?? {};
      const problem =
        outcome?.failure?.message.split('\n')[0] ??
        (run === 1 ? strayIn(before.get(test.id), runs.get(test.id), keys) : undefined);
      if (problem && !blockedBy) failed.set(test, `"${test.title}" fails with it: ${problem}`);
    }
  }
  return { runs: recorded, failed };
}

/** Runs every green test that uses a changed locator on the edited code, without touching a file. */
export async function verify(shared: Shared, trial: Trial, dropped: Map<string, string>): Promise<Verified> {
  const piecesOf = ({ id }: SuiteTest): string[] => trial.runs.get(id)?.uses.flatMap(({ pieces }) => pieces) ?? [];
  for (const change of trial.changes) {
    const files = applyEdits(change.edits);
    const objection = files ? trial.objection(files) : 'its file has changed since';
    if (objection) dropped.set(change.key, objection);
  }

  for (let round = 1; ; round++) {
    // A test that needs a dropped change is red, and can vouch for nothing.
    const able = trial.tests.filter(
      (test) =>
        !hasFailed(trial.runs.get(test.id)) &&
        !trial.runs.get(test.id)?.uses.some(({ mended, pieces }) => mended && pieces.some((key) => dropped.has(key))),
    );
    const { chosen, edits } = compatible(
      trial.changes.filter(({ key }) => able.some((test) => piecesOf(test).includes(key))),
      dropped,
    );
    const keys = new Set(chosen.map(({ key }) => key));
    const files = applyEdits(edits);
    if (!files || !edits.length || round > shared.options.maxRounds) {
      for (const key of keys)
        dropped.set(key, files ? 'no round of verifying was left for it' : 'its file has changed since');
      return { kept: new Set(), files: new Map(), runs: new Map(), sightings: [], dropped };
    }
    // Code that is edited serves all who call it, whatever values they give it.
    const sites = new Set([...keys].map(siteOf));
    const users = able.filter((test) =>
      piecesOf(test).some(
        (key) => sites.has(siteOf(key)) || edits.some(({ file }) => isWrittenElsewhere(key, file, chosen)),
      ),
    );
    const overlay = Object.fromEntries([...files].map(([file, { after }]) => [file, after]));
    const verified = await Workshop.with(
      shared,
      overlay,
      async (workshop) => {
        const { runs, failed } = await runAll(workshop, shared, users, trial, keys);
        for (const [test, why] of failed)
          for (const key of keys) if (piecesOf(test).some((own) => siteOf(own) === siteOf(key))) dropped.set(key, why);
        if (failed.size && ![...keys].some((key) => dropped.has(key)))
          for (const key of keys) dropped.set(key, [...failed.values()][0] ?? '');
        if (failed.size) return undefined;
        const { sightings } = await probeAbsences(workshop, shared, runs, false);
        return { runs, sightings, failing: await failingBystanders(workshop, shared, chosen, trial.runs) };
      },
      unfiltered(shared.options.playwrightArgs),
    );
    if (!verified) continue;
    const [broken] = verified.failing.length ? await passingToday(shared, verified.failing) : [];
    if (!broken) return { kept: keys, files, runs: verified.runs, sightings: verified.sightings, dropped };
    for (const key of keys) dropped.set(key, `"${broken.title}" passes today and fails with it`);
  }
}

/** A piece in code is its place, its method and its arguments. */
function siteOf(key: string): string {
  return key.startsWith('[') ? JSON.stringify((JSON.parse(key) as unknown[])[0]) : key;
}

/** A constant may serve other pieces than the one that was mended. */
function isWrittenElsewhere(key: string, file: string, chosen: Change[]): boolean {
  const valueOf = (own: string): string => JSON.stringify((JSON.parse(own) as unknown[])[2]);
  return (
    key.startsWith('[') &&
    chosen.some(
      (change) =>
        change.key.startsWith('[') &&
        change.edits.some((edit) => edit.file === file) &&
        valueOf(change.key) === valueOf(key),
    )
  );
}
