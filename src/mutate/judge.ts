import { groupBy } from '../project/group-by';
import { inLanes, type Lane } from '../runner/lane';
import { Controls } from './controls';
import type { Ledger, Outcome } from './ledger';
import type { Cover, Mutant } from './mutant';
import type { MutateOptions } from './options';
import type { Stage } from './stage';
import type { Subject } from './subject';
import { runTrial, type Trial } from './trial';
import { decide, type Decision, type Meeting } from './verdict';

/** What starting a test costs beside its own time. */
const OVERHEAD_MS = 200;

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
  async judgeAll(mutants: Mutant[], deadline: number, onJudged: () => void): Promise<void> {
    do {
      await inLanes(this.stage.lanes, mutants, async (mutant, lane) => {
        let next = this.decide(mutant);
        if (!Array.isArray(next) || Date.now() >= deadline) return;
        await this.begin(lane);
        for (; Array.isArray(next) && Date.now() < deadline; next = this.decide(mutant)) await this.try(mutant, this.likeliest(mutant, next), lane);
        onJudged();
      });
      await this.controls.settle(this.subjects);
      // A control may have taken catches back.
    } while (Date.now() < deadline && mutants.some((mutant) => !this.decisionOn(mutant)));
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
    if (mutant.neighbourhood) this.record.set(key, { caught: caught + Number(outcome.result === 'caught'), tried: tried + 1 });
  }

  private decide(mutant: Mutant): Decision | Meeting[] {
    const meetings = [...groupBy(mutant.covers, ({ test }) => this.subjectOf.get(test))].flatMap(([subject, covers]) => {
      const best = covers.reduce((a: Cover, b) => (b.odds > a.odds || (a.idle && !b.idle) ? b : a));
      return subject ? { subject, cover: best, outcome: this.ledger.get(mutant, subject) } : [];
    });
    return decide(mutant, meetings, !this.options.isolate);
  }

  private likeliest(mutant: Mutant, meetings: Meeting[]): Subject {
    const worth = ({ subject, cover }: Meeting): number => {
      const { caught, tried } = this.record.get(`${mutant.neighbourhood} ${subject.id}`) ?? { caught: 0, tried: 0 };
      const odds = cover.idle ? 0 : ((cover.blocksAction ? 1 : cover.odds) + caught) / (1 + tried);
      return (odds + Number.EPSILON) / (subject.ms + OVERHEAD_MS);
    };
    return meetings.reduce((a, b) => (worth(b) > worth(a) ? b : a)).subject;
  }

  private async outcome(mutant: Mutant, subject: Subject, lane: Lane): Promise<Outcome | undefined> {
    const { controls, options } = this;
    const run = async (): Promise<Trial> => {
      const trial = await controls.noting(subject, () => runTrial(this.stage, lane, subject, mutant));
      if (trial.failure && trial.wrote) this.abortedWrites++;
      return trial;
    };
    if (options.repeat > 1) return this.byMajority(subject, lane, run);

    const first = await run();
    if (!first.failure || first.held) return outcomeOf(first);
    // The reference has made its subjects steady beforehand, and pays a timeout for each failure.
    const isBelieved = controls.isSteady(subject) && (first.explained || (Boolean(options.isolate) && first.applied));
    if (!isBelieved) {
      if (!(await run()).failure) {
        await controls.doubt(subject, lane);
        if (subject.out) return undefined;
        const third = await run();
        return third.failure ? { result: 'unknown', why: `"${subject.tests[0].title}" fails under it only sometimes` } : outcomeOf(third);
      }
      controls.noteRepeatedFailure(subject);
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
    return failure && failed.length * 2 > repeat ? outcomeOf(failure) : { result: 'passed', applied: passed.some(({ applied }) => applied) };
  }
}
