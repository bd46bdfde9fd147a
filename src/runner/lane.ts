import { AchillesError } from '../project/errors';
import type { Job, TestOutcome, Watcher } from './job';
import { openSession, type Session, type SessionOptions } from './session';
import type { SuiteTest } from './suite';
import { WarmWorker } from './warm-worker';

/** Each holds a browser. */
const MOST_WORKERS = 2;
/** Playwright keeps a little of every test that a worker has run. */
const MOST_RUNS = 400;

/** One of the runs that go on side by side. It keeps a warm worker for each kind of test that it has lately run. */
export class Lane {
  private readonly workers = new Map<string, WarmWorker>();
  private readonly stopping = new Set<Promise<void>>();
  private own?: Session;

  constructor(
    private readonly options: SessionOptions,
    private readonly index: number,
    /** Without one, the lane starts Playwright for itself, and again after each `close`. */
    private readonly shared?: Session,
  ) {
    options.signal.addEventListener('abort', () => [...this.workers.keys()].forEach((kind) => this.retire(kind)));
  }

  /** `watch` is called again if the worker dies, and `fresh` asks for a process that has run nothing yet. */
  async run<W extends Watcher>(
    tests: SuiteTest[],
    job: Job,
    watch: () => W,
    fresh = false,
  ): Promise<{ outcomes: TestOutcome[]; watcher: W }> {
    const [test] = tests as [SuiteTest];
    let problem: string | undefined;
    for (const again of [false, true]) {
      const worker = await this.workerFor(test, fresh || again);
      const watcher = watch();
      const ran = await worker.run(tests, job, watcher);
      this.options.signal.throwIfAborted();
      const { outcomes } = ran;
      const isWhole = outcomes.length === tests.length || outcomes.some(({ failure }) => failure);
      if (isWhole && !ran.problem?.startsWith('Achilles')) return { outcomes, watcher };
      problem = ran.problem;
    }
    throw new AchillesError(
      'RUNNER_FAILED',
      `Playwright gave no result for "${test.title}": ${problem ?? 'it did not run.'}`,
      'Check that the test runs with `npx playwright test`, or leave it out with --grep-invert.',
    );
  }

  async close(): Promise<void> {
    for (const kind of this.workers.keys()) this.retire(kind);
    await Promise.all(this.stopping);
    await this.own?.close();
    this.own = undefined;
  }

  private async workerFor(test: SuiteTest, fresh: boolean): Promise<WarmWorker> {
    const session = this.shared ?? (this.own ??= await openSession(this.options));
    const { workerKind: kind } = test;
    const warm = this.workers.get(kind);
    if (warm && (!warm.reusable || warm.runs >= (fresh ? 1 : MOST_RUNS))) this.retire(kind);
    if (!this.workers.has(kind)) {
      if (this.workers.size >= MOST_WORKERS) this.retire([...this.workers.keys()][0] ?? '');
      // A worker's fixtures may hold a port or an account that the next one needs.
      await Promise.all(this.stopping);
    }
    this.options.signal.throwIfAborted();
    const worker =
      this.workers.get(kind) ?? new WarmWorker(session, test, { root: this.options.root, parallelIndex: this.index });
    this.workers.delete(kind);
    this.workers.set(kind, worker);
    return worker;
  }

  private retire(kind: string): void {
    const stopped = this.workers.get(kind)?.stop();
    this.workers.delete(kind);
    if (!stopped) return;
    this.stopping.add(stopped);
    void stopped.then(() => this.stopping.delete(stopped));
  }
}

/** Hands the items out in order, each to the next free lane. After an error, no more are begun. */
export async function inLanes<Item>(
  lanes: Lane[],
  items: Iterable<Item>,
  work: (item: Item, lane: Lane) => Promise<void>,
): Promise<void> {
  const queue = items[Symbol.iterator]();
  let failed = false;
  const results = await Promise.allSettled(
    lanes.map(async (lane) => {
      for (let next = queue.next(); !next.done && !failed; next = queue.next()) {
        await work(next.value, lane).catch((error: unknown) => {
          failed = true;
          throw error;
        });
      }
    }),
  );
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
