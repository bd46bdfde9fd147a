import type { Progress } from '../project/progress';

export interface Shard {
  /** From 1. */
  index: number;
  total: number;
}

/** What decides the exit code. */
export interface Gate {
  minScore?: number;
  baseline?: string;
  updateBaseline?: boolean;
}

export interface MutateOptions extends Gate {
  root: string;
  /** File filters, `--project`, `--grep` and `--config`, for `playwright test`. */
  playwrightArgs: string[];
  /** The file of hand-written mutants, if it is not the default. */
  mutationsFile?: string;
  auto?: boolean;
  only?: string[];
  repeat: number;
  workers?: number;
  maxMutants?: number;
  seed: string;
  budgetMs?: number;
  shard?: Shard;
  isolate?: boolean;
  cache: boolean;
  allowWrites?: boolean;
  signal: AbortSignal;
  progress: Progress;
}
