import { groupBy } from '../project/group-by';
import { inLanes, type Lane } from '../runner/lane';
import { Controls } from './controls';
import type { Ledger, Outcome } from './ledger';
import type { Cover, Mutant } from './mutant';
import type { MutateOptions } from './options';
import type { Stage } from './stage';
import type { Subject } from './subject';
import { runTogether } from './together';
import { runTrial, type Trial } from './trial';
import { decide, type Decision, type Meeting } from './verdict';

/** What starting a test costs beside its own time. */
const OVERHEAD_MS = 200;
/** Mutants are finished this many at a time, so that a run which is cut short leaves few half judged. */
const WAVE = 120;

function outcomeOf({ failure, applied, held }: Trial): Outcome {
  if (!failure) return { result: 'passed', applied };
  if (held) return { result: 'unknown', why: `the guard held a write: ${held}` };
  return { result: 'caught', test: failure.test, byAssertion: failure.byAssertion, early: failure.early };
}

/** Runs subjects under mutants, likeliest first, until each mutant has a verdict. */
export class Judge {
  readonly controls: Controls;
  abortedWrites = 0;
  private readonly subjectOf: Map<string, Subject>;
  /** By neighbourhood and subject. */
  private readonly record = new Map<string, { caught: number; tried: number }>();

  constructor(
    private readonly stage: Stage,
    readonly ledger: Ledger,
    readonly subjects: Subject[],
    private readonly options: Pick<MutateOptions, 'isolate' | 'repeat'>,
  ) {
    this.controls = new Controls(stage, ledger);
    this.subjectOf = new Map(subjects.flatMap((subject) => subject.tests.map(({ id }) => [id, subject])));
  }

  decisionOn(mutant: Mutant): Decision | undefined {
    const decision = this.decide(mutant);
    return Array.isArray(decision) ? undefined : decision;
  }

  /** Stops between two runs once the deadline has passed. */
  async judgeAll(mutants: Mutant[], deadline: number, onJudged: () => void, settles = true): Promise<void> {
    const { lanes } = this.stage;
    do {
      for (let from = 0; from < mutants.length && Date.now() < deadline; from += WAVE) {
        const wave = mutants.slice(from, from + WAVE).filter((mutant) => !this.decisionOn(mutant));
        const untilJudged =
          (waits: boolean) =>
          async (mutant: Mutant, lane: Lane): Promise<void> => {
            if (this.decisionOn(mutant) ?? Date.now() >= deadline) return;
            await this.begin(lane);
            for (let next = this.open(mutant); next.length && Date.now() < deadline; next = this.open(mutant)) {
              if (waits && this.canWait(mutant)) return;
              await this.try(mutant, this.likeliest(mutant, next).subject, lane);
            }
            onJudged();
          };
        await inLanes(lanes, wave, untilJudged(true));
        await runTogether(this, lanes, wave, deadline, onJudged);
        await inLanes(lanes, wave, untilJudged(false));
      }
      if (settles) await this.controls.settle(this.subjects);
      // A control may have taken catches back.
    } while (Date.now() < deadline && mutants.some((mutant) => !this.decisionOn(mutant)));
  }

  /** The meetings of which one has to be run next. */
  open(mutant: Mutant): Meeting[] {
    const next = this.decide(mutant);
    return Array.isArray(next) ? next : [];
  }

  /** One run of a subject, under one mutant or several. */
  async run(mutant: Pick<Mutant, 'id' | 'fault' | 'blunt'>, subject: Subject, lane: Lane): Promise<Trial> {
    const trial = await this.controls.noting(subject, () => runTrial(this.stage, lane, subject, mutant));
    if (trial.failure && trial.wrote) this.abortedWrites++;
    return trial;
  }

  /** Under --isolate, each mutant gets a Playwright of its own. */
  async begin(lane: Lane): Promise<void> {
    if (this.options.isolate) await lane.close();
  }

  /** Records what the subject makes of the mutant, unless the subject turns out to be unsound. */
  async try(mutant: Mutant, subject: Subject, lane: Lane): Promise<void> {
    const outcome = await this.outcome(mutant, subject, lane);
    if (!outcome) return;
    this.ledger.record(mutant, subject, outcome);
    const key = `${mutant.neighbourhood} ${subject.id}`;
    const { caught, tried } = this.record.get(key) ?? { caught: 0, tried: 0 };
    if (mutant.neighbourhood)
      this.record.set(key, { caught: caught + Number(outcome.result === 'caught'), tried: tried + 1 });
  }

  private decide(mutant: Mutant): Decision | Meeting[] {
    const meetings = [...groupBy(mutant.covers, ({ test }) => this.subjectOf.get(test))].flatMap(
      ([subject, covers]) => {
        const best = covers.reduce((a: Cover, b) => (b.odds > a.odds || (a.idle && !b.idle) ? b : a));
        return subject ? { subject, cover: best, outcome: this.ledger.get(mutant, subject) } : [];
      },
    );
    return decide(mutant, meetings, !this.options.isolate);
  }

  private oddsOf(mutant: Mutant, { subject, cover }: Meeting): number {
    const { caught, tried } = this.record.get(`${mutant.neighbourhood} ${subject.id}`) ?? { caught: 0, tried: 0 };
    return cover.idle ? 0 : ((cover.blocksAction ? 1 : cover.odds) + caught) / (1 + tried);
  }

  /** The reference takes the tests in the suite's order. */
  private likeliest(mutant: Mutant, meetings: Meeting[]): Meeting {
    const worth = (meeting: Meeting): number =>
      (this.oddsOf(mutant, meeting) + Number.EPSILON) / (meeting.subject.ms + OVERHEAD_MS);
    return meetings.reduce((a, b) => (!this.options.isolate && worth(b) > worth(a) ? b : a));
  }

  /** A mutant that has got past its likeliest test on its own will most likely get past the rest. */
  private canWait(mutant: Mutant): boolean {
    const { isolate, repeat } = this.options;
    if (mutant.clashesOn === undefined || isolate || repeat > 1) return false;
    return this.subjects.some((subject) => {
      const outcome = this.ledger.get(mutant, subject);
      return outcome?.result === 'passed' && outcome.applied;
    });
  }

  private async outcome(mutant: Mutant, subject: Subject, lane: Lane): Promise<Outcome | undefined> {
    const { controls, options } = this;
    const run = (): Promise<Trial> => this.run(mutant, subject, lane);
    if (options.repeat > 1) return this.byMajority(subject, lane, run);

    const first = await run();
    if (!first.failure || first.held) return outcomeOf(first);
    const onPage = first.failure.call !== undefined;
    // The reference has made its subjects steady beforehand, and pays a timeout for each failure.
    const isBelieved =
      !controls.isInDoubt(subject) && (first.explained || (Boolean(options.isolate) && first.applied && onPage));
    if (!first.explained) controls.noteUnexplained(subject);
    // What fails in the test's own code is the likeliest to be chance.
    for (let again = isBelieved ? 0 : onPage && first.applied ? 1 : 2; again > 0; again--) {
      if (!(await run()).failure) {
        await controls.doubt(subject, lane);
        if (subject.out) return undefined;
        const third = await run();
        return third.failure
          ? { result: 'unknown', why: `"${subject.tests[0].title}" fails under it only sometimes` }
          : outcomeOf(third);
      }
    }
    const needsControl = !first.applied || controls.isDue(subject);
    return !needsControl || (await controls.control(subject, lane)) ? outcomeOf(first) : undefined;
  }

  private async byMajority(subject: Subject, lane: Lane, run: () => Promise<Trial>): Promise<Outcome | undefined> {
    const { repeat } = this.options;
    const [failed, passed]: [Trial[], Trial[]] = [[], []];
    while (failed.length * 2 <= repeat && passed.length * 2 < repeat) {
      const trial = await run();
      (trial.failure ? failed : passed).push(trial);
    }
    if (failed.length && !(await this.controls.control(subject, lane))) return undefined;
    const [failure] = failed;
    return failure && failed.length * 2 > repeat
      ? outcomeOf(failure)
      : { result: 'passed', applied: passed.some(({ applied }) => applied) };
  }
}
