import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { mkdtemp, readJson, remove } from 'fs-extra';
import { AchillesError } from '../project/errors';
import { playwrightCli } from '../project/playwright';

export interface RunOptions {
  root: string;
  config: string;
  /** Arguments for `playwright test`. */
  args: string[];
  env?: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

export interface TestResult {
  /** The name of the spec file. */
  file: string;
  title: string;
  /** `skipped` includes tests that did not run because their setup failed. */
  status: 'passed' | 'failed' | 'skipped';
  error?: string;
}

function resultsIn({ specs, suites = [] }: JSONReportSuite): TestResult[] {
  const own = specs.flatMap(({ title, file, tests }) =>
    tests.map(({ status, results }): TestResult => ({
      file: basename(file),
      title,
      // A pass on retry is no pass.
      status: status === 'expected' ? 'passed' : status === 'skipped' ? 'skipped' : 'failed',
      error: results[0]?.error?.message && stripVTControlCharacters(results[0].error.message),
    })),
  );
  return [...own, ...suites.flatMap(resultsIn)];
}

/** Runs the user's own Playwright on their own config, and leaves nothing in their project. */
export async function runSuite({ root, config, args, env, signal }: RunOptions): Promise<TestResult[]> {
  signal.throwIfAborted();
  const scratch = await mkdtemp(join(tmpdir(), 'achilles-run-'));
  const reportFile = join(scratch, 'report.json');
  const child = spawn(
    process.execPath,
    [
      playwrightCli(root),
      'test',
      '--config',
      config,
      '--reporter=json',
      '--retries=0',
      '--output',
      join(scratch, 'output'),
      ...args,
    ],
    {
      cwd: root,
      env: { ...process.env, ...env, PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile },
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-2000)));
  // Playwright closes its workers and browsers on SIGINT, and runs clean-ups.
  const stop = (): boolean => child.kill('SIGINT');
  signal.addEventListener('abort', stop);
  try {
    await once(child, 'close');
    signal.throwIfAborted();
    const report = (await readJson(reportFile).catch(() => undefined)) as JSONReport | undefined;
    const problem = report ? report.errors[0]?.message : stderr.trim() || 'It wrote no report.';
    if (!report || problem) {
      throw new AchillesError(
        'RUNNER_FAILED',
        `Playwright could not run the suite.\n${stripVTControlCharacters(problem ?? '')}`,
        `Fix that, or check ${config}.`,
      );
    }
    return report.suites.flatMap(resultsIn);
  } finally {
    signal.removeEventListener('abort', stop);
    await remove(scratch);
  }
}
