import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readTextFile } from './text-file';

// In the order in which Playwright looks for them.
const DEFAULT_CONFIGS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((extension) => `playwright.config.${extension}`);
const CONFIG_BESIDE = 'playwright.achilles.config.ts';
const TEST_DIR = 'tests/e2e';

/** Where the suite's files go. Paths are POSIX and relative to `root`. */
export interface Layout {
  root: string;
  /** The project has a Playwright config of its own, so our files have names that it does not match. */
  beside: boolean;
  config: string;
  testDir: string;
  repository: string;
  fixtures: string;
  setup: string;
  specSuffix: string;
  journeyMap: string;
  signInState: string;
  runCommand: string;
}

export function projectLayout(root: string): Layout {
  const found = DEFAULT_CONFIGS.find((name) => existsSync(join(root, name)));
  const isForeign = found !== undefined && !readTextFile(join(root, found))?.includes('achilles-qa/config');
  const beside = isForeign || existsSync(join(root, CONFIG_BESIDE));
  return {
    root,
    beside,
    config: beside ? CONFIG_BESIDE : (found ?? 'playwright.config.ts'),
    testDir: TEST_DIR,
    repository: `${TEST_DIR}/page-repository.json`,
    fixtures: `${TEST_DIR}/fixtures/achilles.ts`,
    setup: `${TEST_DIR}/${beside ? 'sign-in.achilles-setup.ts' : 'playwright.setup.ts'}`,
    specSuffix: beside ? '.achilles.ts' : '.spec.ts',
    journeyMap: `${TEST_DIR}/docs/journey-map.md`,
    signInState: '.achilles/sign-in.json',
    runCommand: beside ? `npx playwright test -c ${CONFIG_BESIDE}` : 'npx playwright test',
  };
}
