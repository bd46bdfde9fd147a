import { Rehearsal } from '../guard/rehearsal';
import { readSettings, type Settings } from '../project/settings';
import type { GuardedWatcher, Guarding } from '../runner/guarded-watcher';
import type { Job, TestOutcome } from '../runner/job';
import { Lane } from '../runner/lane';
import { Observer } from '../runner/observe';
import { openSession, type Session, type SessionOptions } from '../runner/session';
import type { Suite } from '../runner/suite';
import { Turns, type Claim } from '../runner/turns';
import { fileKeyOf } from '../runner/unit';
import type { MutateOptions } from './options';
import { runReset } from './reset';
import type { Subject } from './subject';

/** A timer that has run this often and has never done anything is housekeeping. */
const TICKS_OF_AN_IDLE_TIMER = 8;

type StageOptions = Pick<MutateOptions, 'root' | 'playwrightArgs' | 'workers' | 'allowWrites' | 'signal'>;
type Runnable = Pick<Subject, 'id' | 'tests' | 'earlier' | 'way' | 'writes'>;

/** Where tests run: the user's Playwright, the lanes, and the app whose data they share. */
export class Stage {
  lanes: Lane[];
  runs = 0;
  /** Counts the runs that may have left data behind. */
  disturbances = 0;
  /** A reset ends the session that the setup projects saved. */
  setUpAfterReset = false;
  private resetting = false;
  /** By timer, in all runs so far. */
  private readonly emptyTicks = new Map<string, number>();
  private readonly turns = new Turns();
  private readonly rehearsal = new Rehearsal();

  private constructor(
    private session: Session | undefined,
    readonly suite: Suite,
    readonly settings: Settings,
    private readonly options: StageOptions,
    private readonly sessionOptions: SessionOptions,
  ) {
    this.lanes = this.makeLanes(suite.remoteBrowser ? 1 : (options.workers ?? suite.workers));
  }

  static async open(options: StageOptions): Promise<Stage> {
    const { root, playwrightArgs: args, signal, allowWrites } = options;
    const settings = readSettings(root);
    const sessionOptions = { root, args, signal, env: allowWrites ? { E2E_ALLOW_WRITES: '1' } : {} };
    const session = await openSession(sessionOptions);
    return new Stage(session, session.suite, settings, options, sessionOptions);
  }

  /** From here on, each lane starts Playwright for itself. */
  async isolate(): Promise<void> {
    const count = this.suite.singleton ? 1 : this.lanes.length;
    await this.close();
    this.lanes = this.makeLanes(count);
  }

  /** From here on, the app is reset after each run that writes. */
  async beginResetting(wrote: boolean): Promise<void> {
    this.resetting = this.settings.reset !== undefined;
    if (wrote && this.lanes[0]) await this.reset(this.lanes[0]);
  }

  async run<W extends GuardedWatcher>(
    lane: Lane,
    subject: Runnable,
    job: Job,
    watch: (guarding: Guarding) => W,
  ): Promise<{ outcomes: TestOutcome[]; watcher: W }> {
    const { way, tests, earlier } = subject;
    const claim = this.claimOf(subject);
    const guarding = { ...this.guarding(tests[0].project), writer: subject.id };
    const ran = await this.turns.take(claim, async () => {
      this.runs++;
      const all = way.withEarlierTests ? [...earlier, ...tests] : tests;
      const result = await lane.run(
        all,
        { ...job, reload: way.reload, idleTimers: this.idleTimers },
        () => watch(guarding),
        way.freshWorker,
      );
      for (const { source, acted } of result.watcher.ticks)
        this.emptyTicks.set(source, acted ? -Infinity : (this.emptyTicks.get(source) ?? 0) + 1);
      if (result.watcher.wrote && claim.alone) await this.reset(lane);
      return result;
    });
    if (ran.watcher.wrote && !claim.alone && this.resetting)
      await this.turns.take({ alone: true, names: [] }, () => this.reset(lane));
    return ran;
  }

  /** Tries whether signing in again is what a reset calls for. False if that has been tried, or cannot help. */
  async trySetUp(lane: Lane): Promise<boolean> {
    if (!this.resetting || this.setUpAfterReset || !this.suite.setupTests.length) return false;
    this.setUpAfterReset = true;
    await this.turns.take({ alone: true, names: [] }, () => this.reset(lane));
    return true;
  }

  async close(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.close()));
    await this.session?.close();
    this.session = undefined;
  }

  private get idleTimers(): string[] {
    return [...this.emptyTicks].flatMap(([source, ticks]) => (ticks >= TICKS_OF_AN_IDLE_TIMER ? source : []));
  }

  private makeLanes(count: number): Lane[] {
    return Array.from({ length: count }, (_, index) => new Lane(this.sessionOptions, index, this.session));
  }

  private guarding(project: string): Omit<Guarding, 'writer'> {
    const { origins, reads } = this.settings;
    const rules = { origins, reads, allowWrites: this.options.allowWrites };
    return { rehearsal: this.rehearsal, rules, baseURL: this.suite.projects[project]?.baseURL, green: true };
  }

  /** Tests overlap only as they may in the user's own runs, and one that writes never overlaps itself. */
  private claimOf({ id, tests, writes }: Runnable): Claim {
    const [first] = tests;
    const locks = tests.flatMap((test) => test.locks.map((name) => `lock ${name}`));
    if (!writes) return { names: locks };
    return { alone: this.resetting || !this.suite.parallel, names: [...locks, first.parallel ? id : fileKeyOf(first)] };
  }

  private async reset(lane: Lane): Promise<void> {
    if (!this.resetting) return;
    await runReset(this.settings.reset ?? [], this.options.root, this.options.signal);
    if (!this.setUpAfterReset) return;
    for (const test of this.suite.setupTests.filter(({ unfit }) => !unfit))
      await lane.run([test], {}, () => new Observer({ ...this.guarding(test.project), writer: test.id }));
  }
}
