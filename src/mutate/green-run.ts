import { digest } from '../project/digest';
import { AchillesError } from '../project/errors';
import { groupBy } from '../project/group-by';
import type { Job, TestOutcome } from '../runner/job';
import { inLanes, type Lane } from '../runner/lane';
import { Observer, type Observation, type Rewrite } from '../runner/observe';
import { appIsDown } from '../runner/session';
import type { SuiteTest } from '../runner/suite';
import { fileKeyOf, unitsOf } from '../runner/unit';
import { codeDigests, servedDigest } from './code-digest';
import { withPageScript } from './page-script';
import type { Stage } from './stage';
import type { Subject } from './subject';

export interface GreenRunOptions {
  /** Puts probes into scripts. */
  rewrite?: Rewrite;
  checks?: Job['checks'];
  /** Called for each test that passed. Its observation is not kept. */
  onGreen: (test: SuiteTest, observation: Observation) => void;
}

export interface GreenRun {
  subjects: Subject[];
  leftOut: Map<SuiteTest, string>;
}

type Seen = { outcomes: TestOutcome[]; watcher: Observer };

export function firstLine(message = ''): string {
  return message.replace(/^\w*Error: /, '').split('\n')[0] ?? '';
}

function failureIn({ outcomes }: Seen): TestOutcome['failure'] {
  return outcomes.find(({ failure }) => failure)?.failure;
}

function learn(subject: Subject, { watcher }: Seen, codeOf: (spec: string) => string): void {
  const observations = subject.tests.flatMap(({ id }) => watcher.observations.get(id) ?? []);
  for (const [id, { calls }] of watcher.observations) {
    const hurried = calls.filter(({ passed, waitedOnBackground }) => passed && !waitedOnBackground);
    subject.green[id] = Object.fromEntries(hurried.map(({ key, ms, pushes }) => [key, { ms, pushes }]));
  }
  subject.writes = watcher.wrote;
  subject.ms = observations.reduce((sum, { outcome }) => sum + (outcome?.ms ?? 0), 0);
  subject.pageErrors = observations.reduce((sum, { pageErrors }) => sum + pageErrors, 0);
  const served = new Set(observations.flatMap(({ exchanges }) => exchanges.map(servedDigest)));
  subject.digest = digest([subject.id, codeOf(subject.tests[0].spec), [...served].sort()]);
}

/** Runs each test once as its owner does, and watches. A test that fails gets more runs, which show why. */
export async function runGreen(
  stage: Stage,
  tests: SuiteTest[],
  { rewrite, checks, onGreen }: GreenRunOptions,
): Promise<GreenRun> {
  const leftOut = new Map(tests.flatMap((test) => (test.unfit ? [[test, test.unfit] as const] : [])));
  const codeOf = codeDigests(stage.suite);
  const subjects = unitsOf(tests.filter(({ unfit }) => !unfit)).map((unit): Subject => ({
    ...unit,
    way: {},
    writes: true,
    ms: 0,
    green: {},
    pageErrors: 0,
    digest: '',
  }));
  const watch = (lane: Lane, subject: Subject, probed: boolean): Promise<Seen> => {
    const job: Job = {
      spy: 'observe',
      scripts: ['http*'],
      checks,
      initScripts: probed ? withPageScript({ scripts: true }) : [],
    };
    return stage.run(lane, subject, job, (guarding) => new Observer(guarding, probed ? rewrite : undefined));
  };

  const observe = async (lane: Lane, subject: Subject): Promise<Seen | string> => {
    const first = await watch(lane, subject, Boolean(rewrite));
    const failure = failureIn(first);
    if (!failure) return first;
    if (first.watcher.held) return first.watcher.held;
    const down = appIsDown(failure.message);
    if (down && !subjects.some(({ digest: seen }) => seen)) throw down;
    if (rewrite && first.watcher.rewrote) {
      const plain = await watch(lane, subject, false);
      if (!failureIn(plain)) return failureIn(await watch(lane, subject, true)) ? plain : 'it is flaky';
    }
    subject.earlier = subject.earlier.filter((test) => !leftOut.has(test));
    const red = `it is red already: ${firstLine(failure.message)}`;
    if (!subject.earlier.length || subject.tests.some(({ titlePath }) => titlePath.join().includes('@known-defect')))
      return red;
    subject.way = { withEarlierTests: true, freshWorker: true };
    const inOrder = await watch(lane, subject, Boolean(rewrite));
    return failureIn(inOrder) ? red : inOrder;
  };

  const chains = groupBy(subjects, ({ id, tests: [first] }) => (first.parallel ? id : fileKeyOf(first)));
  await inLanes(stage.lanes, chains.values(), async (chain, lane) => {
    for (const subject of chain) {
      const seen = await observe(lane, subject);
      if (typeof seen === 'string') {
        subject.out = { why: seen };
        for (const test of subject.tests)
          leftOut.set(
            test,
            subject.tests.length > 1 ? `in its serial group, ${seen.replace(/^it /, 'a test ')}` : seen,
          );
        continue;
      }
      learn(subject, seen, codeOf);
      for (const test of subject.tests) {
        const observation = seen.watcher.observations.get(test.id);
        if (observation?.outcome?.status === 'passed') onGreen(test, observation);
        else leftOut.set(test, 'it skips itself');
      }
    }
  });

  const green = subjects.filter(({ out, tests: own }) => !out && own.some((test) => !leftOut.has(test)));
  for (const subject of green) subject.earlier = subject.earlier.filter((test) => !leftOut.has(test));
  if (!green.length) {
    const reasons = [...leftOut].slice(0, 5).map(([{ title }, why]) => `  ${title}: ${why}`);
    throw new AchillesError(
      'NOTHING_TO_TEST',
      ['No test passes, so no mutant can be judged.', ...reasons].join('\n'),
      'Make the suite green first.',
    );
  }
  return { subjects: green, leftOut };
}
