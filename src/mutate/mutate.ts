import pluralize from 'pluralize';
import { AchillesError } from '../project/errors';
import type { Progress } from '../project/progress';
import type { SuiteTest } from '../runner/suite';
import { CONTROL, readMutations, type MutationsFile } from './custom/file';
import { customMutant } from './custom/mutants';
import { Describer } from './findings';
import { Generator } from './generate';
import { runGreen } from './green-run';
import { Judge } from './judge';
import { Ledger } from './ledger';
import { Memory } from './memory';
import type { Mutant } from './mutant';
import type { MutateOptions } from './options';
import { readBaseline } from './report/baseline';
import { publish } from './report/publish';
import type { Findings, MutateResult } from './result';
import { inSampleOrder, isInShard, requireKnownIds } from './sample';
import { Stage } from './stage';
import { findWeakTests, type Suspect } from './weak-tests';

export const DEFAULT_BUDGET_MS = 5 * 60_000;
/** The rest of the budget is kept for the tests that have caught nothing by then. */
const SHARE_FOR_MUTANTS = 0.8;
const USUAL_RUNS_A_MUTANT = 3;
const NOTE_EVERY_MS = 20_000;

function budgetOf({ budgetMs, maxMutants, only, updateBaseline }: MutateOptions, generates: boolean): number {
  return budgetMs ?? (generates && !maxMutants && !only && !updateBaseline ? DEFAULT_BUDGET_MS : Infinity);
}

function counting(total: number, progress: Progress): () => void {
  let [judged, notedAt] = [0, Date.now()];
  return () => {
    judged = Math.min(judged + 1, total);
    if (Date.now() - notedAt < NOTE_EVERY_MS) return;
    notedAt = Date.now();
    progress.note(`${judged} of ${total}`);
  };
}

function requireQuietControl(judge: Judge, control: Mutant, tests: SuiteTest[]): void {
  const [failed] = judge.decisionOn(control)?.catches ?? [];
  const title = tests.find(({ id }) => id === failed?.test)?.title;
  if (title)
    throw new AchillesError(
      'BAD_FILE',
      `The control "${CONTROL}" makes "${title}" fail.`,
      'It must change nothing that a test sees.',
    );
}

async function find(stage: Stage, file: MutationsFile | undefined, options: MutateOptions): Promise<Findings> {
  const { root, only, shard, isolate, progress } = options;
  const { tests } = stage.suite;
  const generates = !file || Boolean(options.auto);
  const written = file ? file.mutations.map((mutation) => customMutant(mutation, file, tests, root)) : [];
  const isWanted = ({ id }: Mutant): boolean => !only || only.includes(id);
  const needed = new Set(written.filter(isWanted).flatMap(({ covers }) => covers.map(({ test }) => test)));
  const running = tests.filter(
    ({ id, serialGroup }) =>
      generates ||
      needed.has(id) ||
      tests.some((other) => serialGroup && other.serialGroup === serialGroup && needed.has(other.id)),
  );

  const began = Date.now();
  progress.stage(`Watching ${pluralize('test', running.length, true)} pass`);
  const generator = generates ? new Generator() : undefined;
  const suspects: Suspect[] = [];
  const { subjects, leftOut } = await runGreen(stage, running, {
    rewrite: generator?.rewrite,
    onGreen(test, observation) {
      generator?.add(test, observation);
      suspects.push({ test, assertions: observation.outcome?.assertions ?? 0 });
    },
  });
  const { mutants: generated = [], unreached = [] } = generator?.generate(tests) ?? {};
  const control = written.find(({ id }) => id === CONTROL);
  const pool = [...written.filter((mutant) => mutant !== control), ...generated];
  if (only)
    requireKnownIds(
      only,
      [...written, ...generated].map(({ id }) => id),
    );
  if (!pool.length && !control)
    throw new AchillesError(
      'NOTHING_TO_TEST',
      'No test opens a page, so there is nothing to mutate.',
      'Check the filters and the config.',
    );
  const eligible = inSampleOrder(pool.filter(isWanted), options.seed);
  const isMine = ({ id }: Mutant): boolean => isInShard(id, shard);
  const sample = eligible.slice(0, options.maxMutants).filter(isMine);

  const memory = isolate || options.repeat > 1 ? undefined : new Memory(root, options.cache);
  const judge = new Judge(stage, new Ledger(memory), subjects, options);
  await stage.beginResetting(subjects.some(({ writes }) => writes));
  if (isolate) {
    for (const subject of subjects) subject.way.patient = true;
    await judge.controls.establish(subjects);
    await stage.isolate();
  }
  if (control?.fault().job?.initScripts?.length) {
    await judge.judgeAll([control], Infinity, () => undefined);
    requireQuietControl(judge, control, tests);
  }

  const mutantsBegan = Date.now();
  const budget = budgetOf(options, generates);
  const open = sample.filter((mutant) => !judge.decisionOn(mutant));
  const usualMs = subjects.reduce((sum, { ms }) => sum + ms, 0) / subjects.length;
  const reusing =
    open.length < sample.length ? `, and reusing ${pluralize('verdict', sample.length - open.length, true)}` : '';
  progress.stage(
    `Judging ${pluralize('mutant', open.length, true)}${reusing}`,
    isolate ? undefined : Math.min(budget, (open.length * usualMs * USUAL_RUNS_A_MUTANT) / stage.lanes.length),
  );
  const count = counting(open.length, progress);
  await judge.judgeAll(sample, mutantsBegan + budget * SHARE_FOR_MUTANTS, count, false);

  const weakBegan = Date.now();
  const judgesTests = generates && !only;
  if (judgesTests) progress.stage('Giving a turn to the tests that have caught nothing');
  const mine = judgesTests
    ? tests.flatMap((test) => suspects.filter((suspect) => suspect.test === test && isInShard(test.id, shard)))
    : [];
  await findWeakTests(judge, stage.lanes, pool, mine, mutantsBegan + budget);
  const weakTestsMs = Date.now() - weakBegan;
  await judge.judgeAll(sample, mutantsBegan + budget, count);
  // The controls at the end of that may have taken catches back.
  const weak = await findWeakTests(judge, stage.lanes, pool, mine, mutantsBegan + budget);
  await judge.judgeAll(sample, mutantsBegan + budget, count);
  if (!shard) memory?.tidy(subjects);

  const describer = new Describer(root, tests);
  for (const { out, tests: own } of subjects) for (const test of out ? own : []) leftOut.set(test, out?.why ?? '');
  const withWhy = (why: Map<SuiteTest, string>): Findings['leftOut'] =>
    tests.flatMap((test) => (why.has(test) ? { ...describer.test(test), why: why.get(test) ?? '' } : []));
  const judged = sample.flatMap((mutant) => {
    const decision = judge.decisionOn(mutant);
    return decision ? { mutant, described: describer.judged(mutant, decision) } : [];
  });
  return {
    version: 1,
    shard,
    mutants: judged.map(({ described }) => described),
    weakTests: withWhy(weak),
    leftOut: withWhy(leftOut),
    unreached: unreached.length,
    notRun: eligible.filter(isMine).length - judged.length,
    reused: judged.filter(({ mutant }) => !open.includes(mutant) && !judge.ledger.tried.has(mutant)).length,
    abortedWrites: stage.settings.reset === undefined ? judge.abortedWrites : 0,
    timing: {
      greenMs: mutantsBegan - began,
      mutantsMs: Date.now() - mutantsBegan - weakTestsMs,
      weakTestsMs,
      runs: stage.runs,
    },
    code: { unreached: unreached.map((mutant) => describer.mutant(mutant)), sources: describer.sources },
  };
}

/** Watches the suite pass, breaks the app in the browser one fault at a time, and says which faults no test noticed. */
export async function mutate(options: MutateOptions): Promise<MutateResult> {
  const { root, only, auto, progress } = options;
  const file = await readMutations(root, options.mutationsFile);
  if (file && only && !auto)
    requireKnownIds(
      only,
      file.mutations.map(({ id }) => id),
    );
  const baseline = readBaseline(root, options);
  progress.stage('Starting Playwright');
  const stage = await Stage.open(options);
  try {
    return publish(root, await find(stage, file, options), options, baseline);
  } finally {
    await stage.close();
  }
}
