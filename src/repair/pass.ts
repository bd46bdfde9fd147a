import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readLock, type Lock } from '../element/lock';
import { Rehearsal } from '../guard/rehearsal';
import { groupBy } from '../project/group-by';
import { readSettings, type Settings } from '../project/settings';
import { readTextFile } from '../project/text-file';
import { GuardedWatcher } from '../runner/guarded-watcher';
import type { EndedCall, Job, Notice, Ruling, TestOutcome } from '../runner/job';
import { inLanes, Lane } from '../runner/lane';
import { openSession, type Session } from '../runner/session';
import type { Suite, SuiteTest } from '../runner/suite';
import { Turns } from '../runner/turns';
import { fileKeyOf, projectsBefore } from '../runner/unit';
import { testKey, unpack, type Known } from './known';
import type { Message, Orders } from './messages';
import type { RepairOptions } from './result';

/** One run of one test. */
export interface TestRun extends Omit<Extract<Message, { type: 'test' }>, 'type'> {
  outcome?: TestOutcome;
  /** The test that kept it from running. */
  blockedBy?: SuiteTest;
  held?: string;
  calls: EndedCall[];
}

export interface PassOptions extends Partial<Pick<Orders, 'rescues' | 'probes' | 'changes'>> {
  hurried?: boolean;
  /** No plug-in, so the tests run as they do for their owner. */
  plain?: boolean;
  /** Writes are held to those of the green run from the start. */
  strict?: boolean;
}

/** What all the runs of one repair share. */
export interface Shared {
  options: RepairOptions;
  lock: Lock;
  known: Known[];
  rehearsal: Rehearsal;
  settings: Settings;
  folder: string;
}

export function share(options: RepairOptions, folder: string): Shared {
  const lock = readLock(options.root);
  const rehearsal = new Rehearsal();
  rehearsal.restore(lock.writes);
  return {
    options,
    lock,
    known: lock.locators.map((locator) => unpack(lock, locator)),
    rehearsal,
    settings: readSettings(options.root),
    folder,
  };
}

const emptyRun = (): TestRun => ({ uses: [], heals: [], absences: [], errors: [], calls: [] });

class RepairWatcher extends GuardedWatcher {
  readonly runs = new Map<string, TestRun>();
  isGreenAt: (test: string) => boolean = () => true;

  override notice(notice: Notice): void {
    super.notice(notice);
    if (notice.type === 'began') {
      this.runs.set(notice.test, emptyRun());
      Object.assign(this.guarding, { writer: testKey(notice.test), green: this.isGreenAt(notice.test) });
      this.held = undefined;
    }
    const run = this.runs.get(this.test);
    if (!run) return;
    if (notice.type === 'called') run.calls.push(notice.call);
    if (notice.type === 'ended') Object.assign(run, { outcome: notice.outcome, held: this.held });
    if (notice.type !== 'plugin') return;
    const message = notice.message as Message;
    if (message.type === 'trying') this.guarding.green = false;
    else Object.assign(run, message);
  }

  protected onRequest(): Ruling {
    return 'send';
  }

  protected onResponse(): Promise<undefined> {
    return Promise.resolve(undefined);
  }
}

function jsonFilesIn(folder: string, depth: number): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !/^(\.|node_modules$|package(-lock)?\.json$)/.test(name))
    .flatMap((entry) =>
      entry.isDirectory() && depth
        ? jsonFilesIn(join(folder, entry.name), depth - 1)
        : entry.isFile() && entry.name.endsWith('.json')
          ? join(folder, entry.name)
          : [],
    );
}

function repositoriesOf({ testDirs, configFile }: Suite, root: string): string[] {
  const files = [
    ...testDirs.flatMap((folder) => jsonFilesIn(folder, 5)),
    ...jsonFilesIn(configFile ? dirname(configFile) : root, 2),
  ];
  return [...new Set(files)].filter((file) => readTextFile(file)?.includes('"elementName"'));
}

/** The user's Playwright, with the suite as it is or as some edits would leave it. */
export class Workshop {
  readonly repositories: string[];
  private readonly turns = new Turns();

  private constructor(
    private readonly shared: Shared,
    private readonly session: Session,
    private readonly lanes: Lane[],
  ) {
    this.repositories = repositoriesOf(session.suite, shared.options.root);
  }

  get suite(): Suite {
    return this.session.suite;
  }

  static async with<T>(
    shared: Shared,
    overlay: Record<string, string> | undefined,
    work: (workshop: Workshop) => Promise<T>,
    args = shared.options.playwrightArgs,
  ): Promise<T> {
    const { root, signal, allowWrites, concurrency, env } = shared.options;
    const options = {
      root,
      args,
      signal,
      overlay,
      holdsSetup: true,
      env: { ...env, ...(allowWrites && { E2E_ALLOW_WRITES: '1' }) },
    };
    const session = await openSession(options);
    const { parallel, remoteBrowser } = session.suite;
    const lanes = Array.from(
      { length: parallel && !remoteBrowser ? concurrency : 1 },
      (_, index) => new Lane(options, index, session),
    );
    try {
      return await work(new Workshop(shared, session, lanes));
    } finally {
      await Promise.all(lanes.map((lane) => lane.close()));
      await session.close();
    }
  }

  /** Runs the tests as Playwright would, in new workers: after the setup projects that they need, and in whole serial groups. */
  async pass(wanted: SuiteTest[], options: PassOptions): Promise<Map<string, TestRun>> {
    const runs = new Map<string, TestRun>();
    const { tests, setupTests } = this.suite;
    const needs = (project: string): string[] => projectsBefore(this.suite, project);
    const groups = new Set(wanted.map(({ id, serialGroup }) => serialGroup ?? id));
    const isWanted = ({ id, serialGroup }: SuiteTest): boolean => groups.has(serialGroup ?? id);
    const setups = new Set([
      ...wanted.flatMap(({ project }) => needs(project)),
      ...setupTests.filter(isWanted).map(({ project }) => project),
    ]);
    const changes = new Map(options.changes);
    for (const stage of [
      ...[...setups].map((name) => setupTests.filter(({ project }) => project === name)),
      tests.filter(isWanted),
    ]) {
      const fit = stage.filter(({ unfit }) => !unfit);
      const chains = groupBy(fit, (test) => (test.parallel ? (test.serialGroup ?? test.id) : fileKeyOf(test)));
      await inLanes(this.lanes, chains.values(), async (chain, lane) => {
        const { project, locks } = chain[0] as SuiteTest;
        const blockedBy = setupTests.find(
          (setup) => needs(project).includes(setup.project) && runs.get(setup.id)?.outcome?.failure,
        );
        if (blockedBy) for (const { id } of chain) runs.set(id, { ...emptyRun(), blockedBy });
        else await this.turns.take({ names: locks }, () => this.runChain(lane, chain, runs, changes, options));
      });
      await Promise.all(this.lanes.map((lane) => lane.close()));
    }
    return runs;
  }

  private async runChain(
    lane: Lane,
    chain: SuiteTest[],
    runs: Map<string, TestRun>,
    changes: Map<string, Orders['changes'][number][1]>,
    options: PassOptions,
  ): Promise<void> {
    const {
      known,
      rehearsal,
      settings,
      folder,
      options: { allowWrites, timeoutCapMs },
    } = this.shared;
    const { hurried, plain, strict, rescues = false, probes = [] } = options;
    for (let rest = chain; rest[0];) {
      const { spec, project } = rest[0];
      const files = { code: [spec, ...(this.suite.imports[spec] ?? [])], repositories: this.repositories };
      const data: Orders = { files, known, rescues, probes, changes: [...changes], folder };
      const plugin: Job = {
        plugin: { module: require.resolve('./inside/plugin'), data },
        initScripts: [readTextFile(require.resolve('#page-script')) ?? ''],
      };
      const guarding = {
        rehearsal,
        rules: { ...settings, allowWrites },
        baseURL: this.suite.projects[project]?.baseURL,
        writer: '',
        green: true,
      };
      const watch = (): RepairWatcher =>
        Object.assign(new RepairWatcher({ ...guarding }), { isGreenAt: () => !strict });
      const { watcher } = await lane.run(
        rest,
        { ...(plain ? {} : plugin), hurried, longestTestMs: timeoutCapMs },
        watch,
      );

      const failedAt = rest.findIndex(({ id }) => watcher.runs.get(id)?.outcome?.failure);
      const failed = rest[failedAt];
      for (const { id } of failed ? rest.slice(0, failedAt + 1) : rest) {
        const run = watcher.runs.get(id) ?? emptyRun();
        runs.set(id, run);
        if (!run.outcome?.failure && run.decline?.why !== 'effect')
          for (const { key, selector } of run.heals.flatMap((heal) => heal.changes)) changes.set(key, selector);
      }
      const later = failed ? rest.slice(failedAt + 1) : [];
      const isBlocked = ({ serialGroup }: SuiteTest): boolean =>
        serialGroup !== undefined && serialGroup === failed?.serialGroup;
      for (const { id } of later.filter(isBlocked)) runs.set(id, { ...emptyRun(), blockedBy: failed });
      rest = later.filter((test) => !isBlocked(test));
    }
  }
}
