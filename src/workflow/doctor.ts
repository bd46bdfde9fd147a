import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { requireBrowser } from '../project/browser';
import { appUrl, configuredUrl, credentials } from '../project/environment';
import { AchillesError } from '../project/errors';
import { projectLayout } from '../project/layout';
import { isLoopback } from '../project/loopback';
import { installedPlaywright, loadPlaywright } from '../project/playwright';
import { readSettings } from '../project/settings';
import { readRepository } from '../repository/file';

const OLDEST_NODE = 20;
const LAUNCH_TIMEOUT_MS = 30_000;
const ANSWER_TIMEOUT_MS = 10_000;

export interface Check {
  name: string;
  ok: boolean;
  /** What was found, or what is wrong and how to put it right. */
  detail: string;
}

/** Each says what it found, or throws an `AchillesError`. */
const CHECKS: Record<string, (root: string, signal: AbortSignal) => string | Promise<string>> = {
  node: checkNode,
  playwright: (root) => `@playwright/test ${installedPlaywright(root).version}`,
  browser: checkBrowser,
  config: (root) => requireFile(root, projectLayout(root).config),
  settings: (root) => Object.keys(readSettings(root)).join(', ') || 'the defaults',
  repository: checkRepository,
  login: () => `E2E_USER and E2E_PASSWORD are ${credentials() ? 'set' : 'not set, so nobody is signed in'}`,
  app: checkApp,
};

export async function doctor(root: string, signal: AbortSignal): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      checks.push({ name, ok: true, detail: await check(root, signal) });
    } catch (error) {
      if (!(error instanceof AchillesError)) throw error;
      checks.push({ name, ok: false, detail: error.message });
    }
    signal.throwIfAborted();
  }
  return checks;
}

function checkNode(): string {
  if (parseInt(process.versions.node) >= OLDEST_NODE) return process.version;
  const remedy = `Install Node ${OLDEST_NODE} or newer from https://nodejs.org.`;
  throw new AchillesError('RUNNER_FAILED', `Node ${process.version} is too old.`, remedy);
}

async function checkBrowser(root: string): Promise<string> {
  const executablePath = requireBrowser();
  const name = executablePath ?? "Playwright's Chromium";
  const { chromium } = loadPlaywright(root);
  try {
    const browser = await chromium.launch({ executablePath, timeout: LAUNCH_TIMEOUT_MS, handleSIGINT: false });
    await browser.newPage().finally(() => browser.close());
    return `${name} (${browser.version()})`;
  } catch (error) {
    throw new AchillesError(
      'NO_BROWSER',
      `${name} does not start: ${firstLine(error)}`,
      'Install its libraries (npx playwright install-deps chromium), or set ACHILLES_BROWSER to another browser.',
    );
  }
}

function checkRepository(root: string): string {
  const repository = requireFile(root, projectLayout(root).repository);
  readRepository(join(root, repository));
  return repository;
}

async function checkApp(root: string, signal: AbortSignal): Promise<string> {
  const configured = configuredUrl();
  if (!configured) return 'not checked, since E2E_BASE_URL is not set';
  const url = appUrl(configured);
  const unreachable = (problem: string): AchillesError =>
    new AchillesError('APP_UNREACHABLE', `${url.href} ${problem}`, 'Start the app, or correct E2E_BASE_URL.');

  const { request } = loadPlaywright(root);
  const client = await request.newContext({ ignoreHTTPSErrors: isLoopback(url), timeout: ANSWER_TIMEOUT_MS });
  const status = await client
    .get(url.href, { maxRedirects: 0, signal })
    .then((response) => response.status())
    .catch((error: unknown) => Promise.reject(unreachable(`does not answer: ${firstLine(error)}`)))
    .finally(() => client.dispose());
  if (status >= 500) throw unreachable(`answers with HTTP ${status}.`);
  return `${url.href} answers with HTTP ${status}`;
}

function requireFile(root: string, relativePath: string): string {
  if (existsSync(join(root, relativePath))) return relativePath;
  const remedy = 'Create it with `npx achilles onboard <url>`, or `npx achilles init` for an empty suite.';
  throw new AchillesError('BAD_FILE', `${relativePath} does not exist.`, remedy);
}

/** Playwright's message without the name of the call before it and the call log after it. */
function firstLine(error: unknown): string {
  return (error as Error).message.replace(/^\w+\.\w+: |\n.*/gs, '');
}
