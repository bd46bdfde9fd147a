import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type * as Playwright from '@playwright/test';
import { AchillesError } from './errors';

const OLDEST = { major: 1, minor: 66 };

/** The `@playwright/test` that code in `root` would import. */
export function installedPlaywright(root: string): { version: string; folder: string } {
  const load = createRequire(resolve(root, 'package.json'));
  let manifest: string;
  try {
    manifest = load.resolve('@playwright/test/package.json');
  } catch (cause) {
    const remedy = 'Install it: npm i -D @playwright/test';
    throw new AchillesError('NO_PLAYWRIGHT', '@playwright/test is not installed in this project.', remedy, { cause });
  }
  const { version } = load(manifest) as { version: string };
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major < OLDEST.major || (major === OLDEST.major && minor < OLDEST.minor)) {
    throw new AchillesError(
      'NO_PLAYWRIGHT',
      `@playwright/test is ${version}, and Achilles needs ${OLDEST.major}.${OLDEST.minor} or newer.`,
      'Update it: npm i -D @playwright/test@latest',
    );
  }
  return { version, folder: dirname(manifest) };
}

/** The script of the user's own Playwright command line, to be run with Node. */
export function playwrightCli(root: string): string {
  return join(installedPlaywright(root).folder, 'cli.js');
}

/** For code that must run without Playwright, if only to say that it is missing. */
export function loadPlaywright(root: string): typeof Playwright {
  return createRequire(__filename)(installedPlaywright(root).folder) as typeof Playwright;
}
