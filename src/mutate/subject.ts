import type { Job } from '../runner/job';
import type { Unit } from '../runner/unit';

/** What a unit needs in order to pass again and again. */
export interface Way {
  reload?: boolean;
  freshWorker?: boolean;
  withEarlierTests?: boolean;
  /** Its calls wait out their timeouts. */
  patient?: boolean;
}

/** A unit of tests, with what its green run has shown. */
export interface Subject extends Unit {
  way: Way;
  writes: boolean;
  ms: number;
  green: NonNullable<Job['green']>;
  pageErrors: number;
  /** Changes when its code changes, or what the app serves it. */
  digest: string;
  /** Why it takes no further part. `spoiled` means that mutants have broken it, so that its word is missing. */
  out?: { why: string; spoiled?: boolean };
}
