/** A position in a file, counted from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export interface SuiteTest {
  /** Playwright's own id. */
  id: string;
  title: string;
  /** The titles of the describes around it, then its own. */
  titlePath: string[];
  /** From its title, its describes and their details. */
  tags: string[];
  project: string;
  place: Place;
  /** The file that Playwright loads to get the test. */
  spec: string;
  /** Tests of one kind can share a worker process. */
  workerKind: string;
  /** The id of the first test of its serial group. */
  serialGroup?: string;
  /** Whether it may run beside other tests of its file. */
  parallel: boolean;
  locks: string[];
  /** Why it cannot be run here. */
  unfit?: string;
}

/** What Playwright has loaded, for one config and one set of filters. */
export interface Suite {
  /** Without those of setup and teardown projects. */
  tests: SuiteTest[];
  setupTests: SuiteTest[];
  workers: number;
  /** Whether the config lets tests run side by side at all. */
  parallel: boolean;
  /** The run starts a server, has a global set-up or uses a remote browser, so two runs would get in each other's way. */
  singleton: boolean;
  remoteBrowser: boolean;
  configFile?: string;
  testDirs: string[];
  /** For each spec, the project's files that it imports. */
  imports: Record<string, string[]>;
  projects: Record<string, { baseURL?: string; dependencies: string[]; use: Record<string, unknown> }>;
}
