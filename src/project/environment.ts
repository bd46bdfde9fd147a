import { statSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { AchillesError } from './errors';
import { isLoopback } from './loopback';
import { rememberSecrets } from './redact';
import { readTextFile, withoutByteOrderMark } from './text-file';

const URL_EXAMPLE = "Give the app's address, such as http://localhost:3000.";

/** Adds the variables of `.env` to `process.env`. One that is set already keeps its value. */
export function loadEnvironment(root: string): void {
  const path = join(root, '.env');
  // In Python projects, `.env` is often the virtual environment's folder.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  const variables = parse(withoutByteOrderMark(readTextFile(path) ?? ''));
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
  rememberSecrets(variables);
}

export interface Credentials {
  user: string;
  password: string;
}

export function credentials(): Credentials | undefined {
  const { E2E_USER: user, E2E_PASSWORD: password } = process.env;
  if (user && password) return { user, password };
  if (!user && !password) return undefined;
  throw new AchillesError(
    'BAD_ARGUMENT',
    user ? 'E2E_USER is set, but E2E_PASSWORD is not.' : 'E2E_PASSWORD is set, but E2E_USER is not.',
    'Set both in .env (quote a value that has a # in it), or neither if the app has no sign-in.',
  );
}

export function configuredUrl(): string | undefined {
  return process.env.E2E_BASE_URL || process.env.PLAYWRIGHT_TEST_BASE_URL || undefined;
}

/** The app's address from what the user typed, with or without a scheme. */
export function appUrl(input: string): URL {
  const typed = input.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:\//i.test(typed);
  const address = hasScheme ? typed : `http://${typed}`;
  const url = URL.canParse(address) && !/^[./\\]/.test(typed) ? new URL(address) : undefined;

  if (url?.username || url?.password) {
    const remedy = 'Leave them out, and set E2E_USER and E2E_PASSWORD in .env.';
    throw new AchillesError('BAD_ARGUMENT', "The app's URL has a user or a password in it.", remedy);
  }
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    // What precedes an @ may be a password, even where the whole does not parse.
    const shown = typed.replace(/^.*@/s, '…@');
    throw new AchillesError('BAD_ARGUMENT', `"${shown}" is not an http or https URL.`, URL_EXAMPLE);
  }
  return hasScheme || speaksPlainHttp(url, typed) ? url : new URL(`https://${typed}`);
}

function speaksPlainHttp(url: URL, typed: string): boolean {
  if (url.port === '443') return false;
  // `URL` drops port 80, so only the typed text shows it.
  const hasPort = /^[^/?#]*:\d+([/?#]|$)/.test(typed);
  return hasPort || isLoopback(url) || isIP(url.hostname) !== 0 || !url.hostname.includes('.');
}
