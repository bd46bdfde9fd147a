import childProcess, { type ChildProcess, type ForkOptions } from 'node:child_process';
import { once } from 'node:events';
import type {
  FullConfig,
  Reporter,
  Suite as Group,
  TestCase,
  TestError,
  TestResult,
  TestRun,
} from '@playwright/test/reporter';
import { browserPath } from '../../project/browser';
import { WORKER_ENTRY, type Launch, type TestGroup, type WorkerInit } from '../protocol';
import type { Suite } from '../suite';
import { describeSuite } from './describe-suite';
import { StandIn } from './stand-in';

export interface Held {
  suite: Suite;
  /** By project. */
  launches: Record<string, Launch>;
  /** By test. */
  entries: Record<string, TestGroup['entries'][number]>;
}

export type FromHost = { held: Held } | { problem: string; inSetup?: string };

/**
 * A reporter that lets Playwright load the suite, start its servers and run its setup projects, and then holds it at
 * the point where the tests would run. When the parent lets go, Playwright tears everything down as usual.
 */
export default class Host implements Reporter {
  private suite?: Suite;
  private readonly launches: Held['launches'] = {};
  private readonly entries: Held['entries'] = {};
  private readonly projectOf = new Map<string, string>();
  private readonly setupIds = new Set<string>();
  private readonly awaited = new Set<string>();
  private readonly released = once(process, 'disconnect').then(() => undefined);

  printsToStdio(): boolean {
    return true;
  }

  preprocess({ config, suite: root, testRun }: { config: FullConfig; suite: Group; testRun: TestRun }): Promise<void> {
    const suite = (this.suite = describeSuite(config, root, testRun));
    // Shards are made of mutants, so a `shard` in the config must not hide tests.
    testRun.skipSharding();
    for (const test of root.allTests()) this.projectOf.set(test.id, test.parent.project()?.name ?? '');
    const own = new Set(
      [...suite.tests, ...(process.env.ACHILLES_HOLDS_SETUP ? suite.setupTests : [])].map(({ id }) => id),
    );
    for (const id of this.projectOf.keys()) if (!own.has(id)) this.setupIds.add(id);
    for (const test of root.allTests())
      if (own.has(test.id) && test.expectedStatus !== 'skipped') this.awaited.add(test.id);

    const { fork } = childProcess;
    childProcess.fork = ((entry: string, options: ForkOptions, ...rest: never[]) =>
      WORKER_ENTRY.test(entry)
        ? new StandIn((group, init) => this.decide(group, { entry, env: options.env ?? {}, init }, fork))
        : fork(entry, options, ...(rest as []))) as typeof fork;
    return Promise.resolve();
  }

  onError({ message, value, location }: TestError): void {
    const where = location ? `${location.file}:${location.line}: ` : '';
    tell({ problem: where + (message ?? value ?? '') });
  }

  onEnd(): void {
    tell({ problem: 'No tests found.' });
  }

  onTestEnd(test: TestCase, { error }: TestResult): void {
    if (error && this.awaited.size && !test.ok()) tell({ problem: error.message ?? '', inSetup: test.title });
  }

  private decide(group: TestGroup, launch: Launch, fork: typeof childProcess.fork): ChildProcess | Promise<void> {
    const first = group.entries[0]?.testId ?? '';
    const project = this.projectOf.get(first) ?? '';
    this.withoutRecordings(launch.init, project);
    this.launches[project] = launch;
    for (const entry of group.entries) this.entries[entry.testId] = entry;
    if (this.setupIds.has(first))
      return fork(launch.entry, { env: launch.env, stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });

    for (const { testId } of group.entries) this.awaited.delete(testId);
    if (this.awaited.size || !this.suite) return Promise.resolve();
    tell({ held: { suite: this.suite, launches: this.launches, entries: this.entries } });
    return this.released;
  }

  private withoutRecordings({ runnerParams }: WorkerInit, project: string): void {
    const use = this.suite?.projects[project]?.use ?? {};
    const launchOptions = (use.launchOptions ?? {}) as { executablePath?: string; channel?: string };
    const namesBrowser = use.channel ?? launchOptions.channel ?? launchOptions.executablePath;
    const isChromium = (use.browserName ?? use.defaultBrowserType ?? 'chromium') === 'chromium';
    const executablePath = namesBrowser || !isChromium ? undefined : browserPath();
    const overrides = { video: 'off', screenshot: 'off', trace: 'off', reuseContext: false };
    runnerParams.config = {
      ...runnerParams.config,
      configCLIOverrides: {
        ...runnerParams.config.configCLIOverrides,
        use: executablePath ? { ...overrides, launchOptions: { ...launchOptions, executablePath } } : overrides,
      },
    };
  }
}

function tell(message: FromHost): void {
  if (process.connected) process.send?.(message);
}
