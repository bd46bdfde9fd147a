import { createRequire } from 'node:module';
import type { FullConfig, FullProject, Suite as Group, TestCase, TestRun } from '@playwright/test/reporter';
import { installedPlaywright } from '../../project/playwright';
import { unsupported } from '../protocol';
import type { Suite, SuiteTest } from '../suite';

interface Unpublished {
  _workerHash?: string;
  _requireFile?: string;
  _locks?: string[];
}

function describeTest(test: TestCase, project: FullProject, run: TestRun, version: string): SuiteTest {
  const { _workerHash: workerKind, _requireFile: spec, _locks: locks } = test as Unpublished;
  if (!workerKind || !spec || !locks) throw unsupported(version, 'its tests do not say which worker they need');
  const groups: Group[] = [];
  for (let group: Group | undefined = test.parent; group; group = group.parent) groups.push(group);
  const browser = project.use.browserName ?? project.use.defaultBrowserType ?? 'chromium';
  const unfit = [
    test.expectedStatus === 'skipped' && 'it is skipped',
    test.expectedStatus === 'failed' && 'it is expected to fail',
    browser !== 'chromium' && `it runs in ${browser}, and mutants need Chromium`,
  ].find((reason) => reason !== false);
  return {
    id: test.id,
    title: test.title,
    titlePath: test.titlePath().slice(3).filter(Boolean),
    tags: test.tags,
    project: project.name,
    place: test.location,
    spec,
    workerKind,
    serialGroup: groups.findLast((group) => run.mode(group) === 'serial')?.allTests()[0]?.id,
    parallel: groups.some((group) => run.mode(group) === 'parallel'),
    locks,
    unfit,
  };
}

function importsOf(specs: string[]): Suite['imports'] {
  const load = createRequire(`${installedPlaywright(process.cwd()).folder}/`);
  const { cc } = load('playwright/lib/common') as { cc: { dependenciesForTestFile(file: string): Set<string> } };
  return Object.fromEntries(specs.map((spec) => [spec, [...cc.dependenciesForTestFile(spec)]]));
}

export function describeSuite(config: FullConfig, root: Group, run: TestRun): Suite {
  const loaded = root.suites.map((group) => ({ group, project: group.project() as FullProject }));
  const projects = loaded.map(({ project }) => project);
  const setups = new Set(projects.flatMap(({ dependencies }) => dependencies));
  const teardowns = new Set(projects.map(({ teardown }) => teardown));
  const testsOf = (wanted: (name: string) => boolean): SuiteTest[] =>
    loaded
      .filter(({ project }) => wanted(project.name))
      .flatMap(({ group, project }) =>
        group.allTests().map((test) => describeTest(test, project, run, config.version)),
      );
  const tests = testsOf((name) => !setups.has(name) && !teardowns.has(name));
  const remoteBrowser =
    Boolean(process.env.PW_TEST_CONNECT_WS_ENDPOINT) || projects.some(({ use }) => use.connectOptions);
  return {
    tests,
    setupTests: testsOf((name) => setups.has(name)),
    workers: config.workers,
    parallel: config.workers > 1 || projects.some((project) => (project as { fullyParallel?: boolean }).fullyParallel),

    singleton: remoteBrowser || Boolean(config.globalSetup) || hasServers(config),
    remoteBrowser,
    configFile: config.configFile,
    testDirs: [...new Set(projects.map(({ testDir }) => testDir))],
    imports: importsOf([...new Set(testsOf(() => true).map(({ spec }) => spec))]),
    projects: Object.fromEntries(
      projects.map(({ name, use, dependencies }) => [
        name,
        { dependencies, baseURL: use.baseURL ?? process.env.PLAYWRIGHT_TEST_BASE_URL, use },
      ]),
    ),
  };
}

/** `config.webServer` is null when there are several. */
function hasServers(config: FullConfig): boolean {
  return Object.getOwnPropertySymbols(config).some(
    (key) => (Reflect.get(config, key) as { webServers?: unknown[] } | undefined)?.webServers?.length,
  );
}
