import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { AchillesError } from './errors';
import { loadPlaywright, playwrightCli } from './playwright';
import type { Progress } from './progress';

// `test-server` is how the editor extension starts Playwright, and it can show the browser at any time.
const HEADED_ARGUMENT = /^(--(headed|debug|ui|ui-host|ui-port)(=|$)|test-server$)/;
const HEADLESS_SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const FULL_BROWSERS = [
  'chromium',
  'chromium-browser',
  'google-chrome-stable',
  'google-chrome',
  'chrome',
  ...['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
    ['Chromium', 'Google Chrome'].map((name) => `${folder}/${name}.app/Contents/MacOS/${name}`),
  ),
  ...[process.env.LOCALAPPDATA, process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)']].flatMap((folder) =>
    folder ? ['Chromium', 'Google/Chrome'].map((name) => join(folder, name, 'Application/chrome.exe')) : [],
  ),
];
// Playwright tries five times, and by default waits 30 seconds each time for a network that drops packets.
const DOWNLOAD_SILENCE_MS = 8_000;

const HOW_TO_GET_ONE = [
  'Get one in any of these ways:',
  '  npx playwright install --with-deps chromium',
  '  sudo apt-get install chromium-headless-shell    (Debian; elsewhere, install Chromium or Chrome)',
  '  set ACHILLES_BROWSER to the path of a Chromium or Chrome',
].join('\n');

/** The `executablePath` to launch with. Undefined leaves the choice to Playwright. */
export function browserPath(): string | undefined {
  return findBrowser()?.path;
}

/** Like `browserPath`, but having no browser at all is an error. */
export function requireBrowser(): string | undefined {
  const browser = findBrowser();
  if (!browser) throw new AchillesError('NO_BROWSER', 'No Chromium or Chrome was found.', HOW_TO_GET_ONE);
  return browser.path;
}

/** Like `browserPath`, but has Playwright download its Chromium when there is no browser. */
export async function ensureBrowser(progress: Progress, signal?: AbortSignal): Promise<string | undefined> {
  if (!findBrowser()) {
    progress.stage("Downloading Playwright's Chromium");
    await downloadChromium(signal);
  }
  return requireBrowser();
}

function findBrowser(): { path?: string } | undefined {
  const named = process.env.ACHILLES_BROWSER;
  if (named) return { path: namedBrowser(named) };

  const headed = isHeaded();
  const own = playwrightsOwn();
  if (!headed && existsSync(own.shellMarker)) return {};
  // Left to itself, a headless Playwright would insist on the shell.
  if (existsSync(own.chromium)) return headed ? {} : { path: own.chromium };

  for (const command of headed ? FULL_BROWSERS : [...HEADLESS_SHELLS, ...FULL_BROWSERS]) {
    const path = which.sync(command, { nothrow: true });
    if (path) return { path };
  }
  return undefined;
}

function namedBrowser(name: string): string {
  const path = which.sync(name, { nothrow: true });
  if (path) return resolve(path);
  throw new AchillesError(
    'NO_BROWSER',
    `ACHILLES_BROWSER is "${name}", which is neither a program's path nor a command on PATH.`,
    'Set it to a Chromium or Chrome, or unset it to let Achilles find one.',
  );
}

function isHeaded(): boolean {
  // Workers load the config again without the arguments, but they inherit the environment.
  if (process.argv.some((argument) => HEADED_ARGUMENT.test(argument))) process.env.ACHILLES_HEADED = '1';
  return Boolean(process.env.ACHILLES_HEADED) || !['', '0', 'false'].includes(process.env.PWDEBUG ?? '');
}

function playwrightsOwn(): { chromium: string; shellMarker: string } {
  const chromium = loadPlaywright(__dirname).chromium.executablePath();
  // No public API names the headless shell, which is installed in a sibling folder of the same revision.
  const shellMarker = chromium.replace(
    /^(.*)chromium-(\d+)([\\/]).*$/,
    '$1chromium_headless_shell-$2$3INSTALLATION_COMPLETE',
  );
  return { chromium, shellMarker };
}

async function downloadChromium(signal?: AbortSignal): Promise<void> {
  const env = { PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: String(DOWNLOAD_SILENCE_MS), ...process.env };
  try {
    await promisify(execFile)(process.execPath, [playwrightCli(__dirname), 'install', 'chromium'], { env, signal });
  } catch (cause) {
    signal?.throwIfAborted();
    const problem = 'No Chromium or Chrome was found, and Playwright could not download its own.';
    throw new AchillesError('NO_BROWSER', problem, HOW_TO_GET_ONE, { cause });
  }
}
