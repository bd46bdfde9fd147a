import type { Progress } from '../project/progress';

export interface RepairOptions {
  root: string;
  /** File filters, `--project`, `--grep` and `--config`, for `playwright test`. */
  playwrightArgs: string[];
  env?: NodeJS.ProcessEnv;
  /** How often a test that fails is run before that is believed. In `full` mode, every test is run that often. */
  baselineRuns: number;
  baselineMode: 'focus' | 'full';
  timeoutCapMs: number;
  rerunDelayMs: number;
  verifyRuns: number;
  /** The most tests that run at once. The Playwright config may allow fewer. */
  concurrency: number;
  /** How often verifying starts again, without the heals that failed it. */
  maxRounds: number;
  dryRun?: boolean;
  allowWrites?: boolean;
  signal: AbortSignal;
  progress: Progress;
}

export type Outcome = 'already-green' | 'known-defect' | 'healed' | 'app-bug' | 'operator-pending' | 'unresolved';
export type Cause =
  'selector-drift' | 'changed-behaviour' | 'app-error' | 'flake' | 'environment' | 'blocked' | 'falsely-green';

export interface Evidence {
  locator?: string;
  /** The element as it was, and what is there now. */
  before?: string;
  after?: string;
  at?: string;
  screenshot?: string;
  error?: string;
}

export interface Diagnosis {
  outcome: Outcome;
  cause?: Cause;
  reason: string;
  /** For a green test: something that its owner should know. */
  notable?: boolean;
  evidence?: Evidence[];
}

export interface RepairResult {
  tests: (Diagnosis & { title: string; file: string; line: number; project: string })[];
  /** Of the suite's files, whether or not it was applied. */
  diff: string;
  changedFiles: string[];
  /** How many locators the lock has. */
  recorded: number;
  report: string;
}
