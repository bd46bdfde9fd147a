import { createRequire } from 'node:module';
import type { TestInfo } from '@playwright/test';
import type { Job, Phase, TestOutcome } from '../job';
import type { Plugin, PluginModule } from './plugin';
import type { Place } from '../suite';

const DEFAULT_EXPECT_TIMEOUT_MS = 5_000;

/** The test that is running. */
export class RunningTest {
  phase: Phase = 'setup';
  /** Where in the user's code the latest step began. */
  place?: Place;
  /** Whether that step says that it verifies something. */
  verifying = false;
  hasJustActed = false;
  assertions = 0;
  pushes = 0;
  /** Why the latest call did not give up sooner. */
  waitedFor?: string;
  /** A call gave up that would have lasted until the test's own timeout, which no `catch` can swallow. */
  outOfTime = false;
  private readonly began = Date.now();
  private readonly occurrences = new Map<string, number>();
  private cause?: Omit<NonNullable<TestOutcome['failure']>, 'message'>;
  private causeIsFinal = false;

  constructor(
    readonly id: string,
    readonly info: TestInfo,
  ) {}

  get hasFailed(): boolean {
    return this.info.errors.length > 0 || this.outOfTime;
  }

  get remainingMs(): number {
    return this.info.timeout ? this.began + this.info.timeout - Date.now() : Infinity;
  }

  get expectTimeout(): number {
    const { _projectInternal: project } = this.info as { _projectInternal?: { expect?: { timeout?: number } } };
    return project?.expect?.timeout ?? DEFAULT_EXPECT_TIMEOUT_MS;
  }

  get failure(): RunningTest['cause'] {
    return this.cause;
  }

  keyFor(name: string): string {
    const occurrence = (this.occurrences.get(name) ?? 0) + 1;
    this.occurrences.set(name, occurrence);
    return `${name}#${occurrence}`;
  }

  /** Notes the latest thing that went wrong, or that all is well. The first error of the test keeps its cause. */
  blame(cause: RunningTest['cause']): void {
    if (!this.causeIsFinal) this.cause = cause;
    this.causeIsFinal ||= this.hasFailed;
  }

  keepCause(): void {
    this.causeIsFinal ||= this.hasFailed;
  }
}

/** The job that this worker is on. */
class Run {
  job: Job = {};
  test?: RunningTest;
  plugin?: Plugin;
  /** Counts jobs, so that what an earlier one left behind can be told apart. */
  number = 0;
  failed = false;
  /** The test does something whose effects cannot be seen coming, so no call may give up early. */
  opaque = false;

  get phase(): Phase {
    return this.test?.phase ?? 'cleanup';
  }

  begin(job: Job): void {
    this.job = job;
    this.plugin = job.plugin && (createRequire(__filename)(job.plugin.module) as PluginModule).plugin(job.plugin.data);
    this.number++;
    this.failed = this.opaque = false;
  }
}

export const run = new Run();
