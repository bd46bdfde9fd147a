import { inLanes, type Lane } from '../runner/lane';
import { appIsDown } from '../runner/session';
import { firstLine } from './green-run';
import type { Ledger } from './ledger';
import type { Stage } from './stage';
import type { Subject, Way } from './subject';
import { runTrial, type Trial } from './trial';

/** Passing runs, the green one included, that --isolate asks for before it believes a failure at once. */
const STEADY_RUNS = 3;
/** Passes after others had left data behind, after which a subject is taken not to mind. */
const TOLERANT_PASSES = 2;
/** Two failures and this many passes happen by chance less than once in a hundred times, however flaky the test. */
const PASSES_AGAINST_CHANCE = 7;
const MOST_ON_PROBATION = 8;
const MOST_DOUBTS = 3;
const CONTROLS_IN_DOUBT = 3;

/** From cheap to dear. */
const WAYS: Way[] = [{ reload: true }, { freshWorker: true }, { freshWorker: true, withEarlierTests: true }];

interface Health {
  steadyRuns: number;
  /** The passes that it needs before its catches stand. */
  needs: number;
  doubts: number;
  tolerated: number;
  /** The stage's count of disturbances when its latest passing run began. */
  passedAt: number;
}

/** Runs with no mutant, which tell a catch from a flaky test and from data that an aborted test left behind. */
export class Controls {
  private readonly health = new Map<Subject, Health>();
  private readonly underWay = new Map<Subject, Promise<boolean>>();

  constructor(
    private readonly stage: Stage,
    private readonly ledger: Ledger,
  ) {}

  isInDoubt(subject: Subject): boolean {
    return this.of(subject).doubts > 0;
  }

  isDue(subject: Subject): boolean {
    const { tolerated, passedAt } = this.of(subject);
    const mayMind = passedAt < this.stage.disturbances && tolerated < TOLERANT_PASSES;
    return mayMind || this.ledger.unconfirmed(subject) >= MOST_ON_PROBATION;
  }

  /** It has failed, and nothing but a second failure says that the mutant was why. */
  noteUnexplained(subject: Subject): void {
    this.of(subject).needs = PASSES_AGAINST_CHANCE;
  }

  /** Any run that passes, also under a mutant, shows that the subject is still sound. */
  async noting(subject: Subject, run: () => Promise<Trial>): Promise<Trial> {
    const [began, { disturbances }] = [this.ledger.now(), this.stage];
    const trial = await run();
    if (trial.failure) return trial;
    const health = this.of(subject);
    health.steadyRuns++;
    if (health.passedAt < disturbances) health.tolerated++;
    health.passedAt = Math.max(health.passedAt, disturbances);
    if (health.steadyRuns >= health.needs) this.ledger.confirm(subject, began);
    return trial;
  }

  /** True if the subject passes as it is. Otherwise it is now run in another way, or is out. */
  async control(subject: Subject, lane: Lane): Promise<boolean> {
    // Two lanes must not try different ways at once.
    const before = this.underWay.get(subject) ?? Promise.resolve(true);
    const mine = before.then((sound) => sound && this.examine(subject, lane));
    this.underWay.set(subject, mine);
    return mine.finally(() => this.underWay.get(subject) === mine && this.underWay.delete(subject));
  }

  /** The subject has both failed and passed under one mutant. Either it is flaky, or the mutant makes a race. */
  async doubt(subject: Subject, lane: Lane): Promise<void> {
    this.ledger.withdrawCatches(subject);
    if (++this.of(subject).doubts >= MOST_DOUBTS)
      subject.out = { why: 'it is flaky: it both passed and failed under the same mutants' };
    for (let run = 0; run < CONTROLS_IN_DOUBT && !subject.out; run++) await this.control(subject, lane);
  }

  /** Makes each subject steady before any mutant runs. */
  async establish(subjects: Subject[]): Promise<void> {
    await inLanes(this.stage.lanes, subjects, async (subject, lane) => {
      while (!subject.out && this.of(subject).steadyRuns < STEADY_RUNS) await this.control(subject, lane);
    });
  }

  /** Ends every probation. */
  async settle(subjects: Subject[]): Promise<void> {
    await inLanes(this.stage.lanes, subjects, async (subject, lane) => {
      while (this.ledger.unconfirmed(subject)) await this.control(subject, lane);
    });
  }

  private of(subject: Subject): Health {
    const health = this.health.get(subject) ?? { steadyRuns: 1, needs: 0, doubts: 0, tolerated: 0, passedAt: 0 };
    this.health.set(subject, health);
    return health;
  }

  private async examine(subject: Subject, lane: Lane): Promise<boolean> {
    if (subject.out) {
      this.ledger.withdrawUnconfirmed(subject);
      return false;
    }
    const { failure } = await this.noting(subject, () => runTrial(this.stage, lane, subject));
    if (!failure) return true;
    this.ledger.withdrawUnconfirmed(subject);
    const down = appIsDown(failure.message);
    if (down) throw down;

    const passes = async (way: Way): Promise<boolean> =>
      !(await runTrial(this.stage, lane, { ...subject, way })).failure;
    const { way } = subject;
    const flaky = { why: `it is flaky: with no mutant, it failed once with "${firstLine(failure.message)}"` };
    const isFlaky = await passes(way);
    const found = isFlaky ? undefined : await this.otherWay(subject, lane, failure.early, passes);
    // A flaky test may pass in any way, and then passes in the old one too. The first run in a new worker proves nothing.
    const failsAsBefore = async (): Promise<boolean> => found === way || !(await passes(way)) || !(await passes(way));
    if (found && (await failsAsBefore()) && (await passes(found))) subject.way = found;
    else if (isFlaky || found) subject.out = flaky;
    else
      subject.out ??= {
        spoiled: true,
        why: `it passed at first, and now fails with no mutant: ${firstLine(failure.message)}. If data is in its way, set "reset" in achilles.config.json`,
      };
    if (subject.out === flaky) this.ledger.withdrawCatches(subject);
    return false;
  }

  private async otherWay(
    { way, earlier }: Subject,
    lane: Lane,
    gaveUp: boolean,
    passes: (way: Way) => Promise<boolean>,
  ): Promise<Way | undefined> {
    const untried = WAYS.slice(WAYS.findLastIndex((known) => Object.keys(known).every((key) => key in way)) + 1);
    const ways = [
      ...((await this.stage.trySetUp(lane)) ? [way] : []),
      ...untried
        .filter(({ withEarlierTests }) => !withEarlierTests || earlier.length)
        .map((other) => ({ patient: way.patient, ...other })),
      ...(gaveUp ? [{ ...way, patient: true }] : []),
    ];
    for (const other of ways) if (await passes(other)) return other;
    return undefined;
  }
}
