import { Type, type Static } from '@sinclair/typebox';
import { FAMILIES, type Family } from './mutant';

export const VERDICTS = ['CAUGHT', 'WRONG-TEST', 'SURVIVED', 'VOID', 'UNCHECKED'] as const;
export type Verdict = (typeof VERDICTS)[number];

const oneOf = <T extends string>(values: readonly T[]): ReturnType<typeof Type.Unsafe<T>> =>
  Type.Unsafe<T>({ enum: values });
const position = { line: Type.Integer(), column: Type.Integer() };
const test = { title: Type.String(), file: Type.String(), line: Type.Integer(), project: Type.String() };

const described = {
  id: Type.String(),
  family: oneOf(FAMILIES),
  operator: Type.String(),
  what: Type.String(),
  /** The route or the request. */
  where: Type.Optional(Type.String()),
  /** In the app's code for a script mutant, and otherwise in the test that meets it. */
  place: Type.Optional(Type.Object({ file: Type.String(), ...position, end: Type.Optional(Type.Object(position)) })),
  replacement: Type.Optional(Type.String()),
};

const judged = Type.Object({
  ...described,
  verdict: oneOf(VERDICTS),
  /** Titles. Judging stops at the first catch. */
  caughtBy: Type.Array(Type.String()),
  /** The failing call gave up before its timeout. */
  early: Type.Optional(Type.Boolean()),
  reason: Type.Optional(Type.String()),
  shouldCatch: Type.Optional(Type.Object(test)),
  advice: Type.Optional(Type.String()),
  /** A survivor that the baseline does not have. */
  isNew: Type.Optional(Type.Boolean()),
});

/** What one run has found. Those of shards can be merged. */
export const findingsSchema = Type.Object({
  version: Type.Literal(1),
  shard: Type.Optional(Type.Object({ index: Type.Integer(), total: Type.Integer() })),
  mutants: Type.Array(judged),
  weakTests: Type.Array(Type.Object({ ...test, why: Type.String() })),
  leftOut: Type.Array(Type.Object({ ...test, why: Type.String() })),
  /** Counts of mutants: those that no test reaches, that the sample or the budget left out, and that needed no run. */
  unreached: Type.Integer(),
  notRun: Type.Integer(),
  reused: Type.Integer(),
  /** Runs that failed after they had written, with no `reset` to clear up. */
  abortedWrites: Type.Integer(),
  timing: Type.Object({
    greenMs: Type.Number(),
    mutantsMs: Type.Number(),
    weakTestsMs: Type.Number(),
    runs: Type.Integer(),
  }),
  /** For the HTML report. */
  code: Type.Optional(
    Type.Object({ sources: Type.Record(Type.String(), Type.String()), unreached: Type.Array(Type.Object(described)) }),
  ),
});

export type Findings = Static<typeof findingsSchema>;
export type JudgedMutant = Static<typeof judged>;
export type NamedTest = NonNullable<JudgedMutant['shouldCatch']>;

export interface Score {
  /** The percentage caught, of those with a verdict either way. Null if there is none. */
  score: number | null;
  caught: number;
  survived: number;
  /** VOID and UNCHECKED. */
  unknown: number;
}

export interface MutateResult extends Omit<Findings, 'code'> {
  score: number | null;
  families: Partial<Record<Family, Score>>;
  /** Why the exit code is 1. */
  failures: string[];
  reports: { html?: string; json: string };
}

export function scoreOf(mutants: JudgedMutant[]): Score {
  const count = (...verdicts: Verdict[]): number => mutants.filter(({ verdict }) => verdicts.includes(verdict)).length;
  const [caught, survived] = [count('CAUGHT'), count('SURVIVED', 'WRONG-TEST')];
  // Rounded down, so that 100 means all.
  const score = caught + survived ? Math.floor((1000 * caught) / (caught + survived)) / 10 : null;
  return { score, caught, survived, unknown: count('VOID', 'UNCHECKED') };
}
