// The messages between Playwright's runner and its workers. They are not public API, so all of them are in this file.
import { AchillesError } from '../project/errors';
import type { Place } from './suite';

export interface WorkerInit {
  processParams: unknown;
  runnerParams: {
    workerIndex: number;
    parallelIndex: number;
    artifactsDir: string;
    config: { configCLIOverrides: { use?: Record<string, unknown> } };
  };
}

export interface TestGroup {
  file: string;
  entries: { testId: string; retry: number; planAnnotations: unknown[] }[];
}

export type ToWorker =
  | { method: '__init__'; params: WorkerInit }
  | { method: '__dispatch__'; params: { id: number; method: 'runTestGroup'; params: TestGroup } }
  | { method: '__stop__' };

export interface WorkerError {
  message?: string;
  value?: string;
}

export type WorkerEvent =
  | { method: 'testBegin'; params: { testId: string; startWallTime: number } }
  | {
      method: 'testEnd';
      params: { testId: string; status: string; expectedStatus: string; duration: number; errors: WorkerError[] };
    }
  | {
      method: 'stepBegin';
      params: { stepId: string; parentStepId?: string; title: string; category: string; location?: Place };
    }
  | { method: 'stepEnd'; params: { stepId: string; error?: WorkerError } }
  | { method: 'attach' | 'stdOut' | 'stdErr'; params: unknown }
  | {
      method: 'done';
      params: {
        fatalErrors: WorkerError[];
        skipTestsDueToSetupFailure: string[];
        fatalUnknownTestIds?: string[];
        stoppedDueToUnhandledErrorInTestFail?: boolean;
      };
    };

export type FromWorker =
  | { method: 'ready' }
  | { method: '__env_produced__'; params: [string, string | null][] }
  | { method: '__dispatch__'; params: WorkerEvent };

/** How Playwright would have started a worker. */
export interface Launch {
  entry: string;
  env: NodeJS.ProcessEnv;
  init: WorkerInit;
}

export const WORKER_ENTRY = /workerProcessEntry\.js$/;

export function unsupported(version: string, missing: string): AchillesError {
  return new AchillesError(
    'NO_PLAYWRIGHT',
    `Achilles cannot drive Playwright ${version}: ${missing}.`,
    'Update achilles-qa, or install @playwright/test 1.66.',
  );
}
