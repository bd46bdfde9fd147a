import type { Memory } from './memory';
import type { Mutant } from './mutant';
import type { Subject } from './subject';

/** What one subject made of one mutant. */
export type Outcome =
  | { result: 'passed'; applied: boolean }
  | { result: 'caught'; test: string; byAssertion: boolean; early: boolean }
  | { result: 'unknown'; why: string };

/** The outcomes so far. A catch stays on probation until its subject has passed again. */
export class Ledger {
  /** The mutants that a test was really run for. */
  readonly tried = new Set<Mutant>();
  private readonly outcomes = new Map<Mutant, Map<Subject, Outcome | undefined>>();
  private readonly onProbation = new Map<Subject, { mutant: Mutant; at: number }[]>();
  private clock = 0;

  constructor(private readonly memory?: Memory) {}

  get(mutant: Mutant, subject: Subject): Outcome | undefined {
    if (subject.out && !subject.out.spoiled) return undefined;
    const known = this.outcomes.get(mutant);
    return known?.has(subject) ? known.get(subject) : this.memory?.recall(mutant, subject);
  }

  record(mutant: Mutant, subject: Subject, outcome: Outcome): void {
    this.set(mutant, subject, outcome);
    this.tried.add(mutant);
    if (outcome.result === 'passed') this.memory?.keep(mutant, subject, outcome);
    if (outcome.result === 'caught')
      this.onProbation.set(subject, [...(this.onProbation.get(subject) ?? []), { mutant, at: this.now() }]);
  }

  now(): number {
    return ++this.clock;
  }

  unconfirmed(subject: Subject): number {
    return this.onProbation.get(subject)?.length ?? 0;
  }

  /** The subject has passed in a run that began at `began`. */
  confirm(subject: Subject, began: number): void {
    const waiting = this.onProbation.get(subject) ?? [];
    for (const { mutant } of waiting.filter(({ at }) => at < began))
      this.memory?.keep(mutant, subject, this.get(mutant, subject));
    this.onProbation.set(
      subject,
      waiting.filter(({ at }) => at > began),
    );
  }

  withdrawUnconfirmed(subject: Subject): void {
    for (const { mutant } of this.onProbation.get(subject) ?? []) this.set(mutant, subject, undefined);
    this.onProbation.delete(subject);
  }

  withdrawCatches(subject: Subject): void {
    for (const known of this.outcomes.values())
      if (known.get(subject)?.result === 'caught') known.set(subject, undefined);
    this.onProbation.delete(subject);
    this.memory?.forget(subject);
  }

  private set(mutant: Mutant, subject: Subject, outcome: Outcome | undefined): void {
    this.outcomes.set(
      mutant,
      (this.outcomes.get(mutant) ?? new Map<Subject, Outcome | undefined>()).set(subject, outcome),
    );
  }
}
