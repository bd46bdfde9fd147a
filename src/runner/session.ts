import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { mkdtemp, remove, writeJson } from 'fs-extra';
import { AchillesError } from '../project/errors';
import { installedPlaywright, playwrightCli } from '../project/playwright';
import type { FromHost, Held } from './host/host';
import { unsupported } from './protocol';

export interface SessionOptions {
  root: string;
  /** Filters and `--config` for `playwright test`. */
  args: string[];
  env?: NodeJS.ProcessEnv;
  /** The setup projects are not run either, but left to the caller. */
  holdsSetup?: boolean;
  /** Text by absolute path, which the run reads in place of what those files hold. */
  overlay?: Record<string, string>;
  signal: AbortSignal;
}

/** The user's Playwright with its servers up and its setup projects done, waiting for workers of ours to run tests. */
export interface Session extends Held {
  scratch: string;
  close(): Promise<void>;
}

export function overlayPreload(): string[] {
  return ['--require', require.resolve('./overlay')];
}

const FIXED_ARGUMENTS = [
  '--retries=0',
  '--repeat-each=1',
  '--global-timeout=0',
  '--max-failures=0',
  '--update-snapshots=none',
];

function explain(root: string, { problem, inSetup }: Extract<FromHost, { problem: string }>): AchillesError {
  const text = stripVTControlCharacters(problem).replace(/^Error: /, '');
  if (text.startsWith('No tests found'))
    return new AchillesError('NOTHING_TO_TEST', 'The suite has no test to run.', 'Check the filters and the config.');
  if (!text) return unsupported(installedPlaywright(root).version, 'it ended without starting a worker');
  if (!inSetup)
    return new AchillesError('RUNNER_FAILED', `Playwright could not run the suite.\n${text}`, 'Fix that first.');
  return (
    appIsDown(text) ??
    new AchillesError('RUNNER_FAILED', `The setup test "${inSetup}" fails.\n${text}`, 'Make it pass first.')
  );
}

/** The error to stop with, if a test's failure says that nothing answers at the app's address. */
export function appIsDown(failure: string): AchillesError | undefined {
  const [, address] =
    /(?:ERR_CONNECTION_REFUSED at|ERR_NAME_NOT_RESOLVED at|ERR_ADDRESS_UNREACHABLE at|ERR_UNSAFE_PORT at|ECONNREFUSED) (\S+)/.exec(
      failure,
    ) ?? [];
  return address === undefined
    ? undefined
    : new AchillesError('APP_UNREACHABLE', `The app does not answer at ${address}.`, 'Start it, and run again.');
}

export async function openSession({ root, args, env, holdsSetup, overlay, signal }: SessionOptions): Promise<Session> {
  signal.throwIfAborted();
  const cli = playwrightCli(root);
  const scratch = await mkdtemp(join(tmpdir(), 'achilles-run-'));
  const overlayFile = overlay && join(scratch, 'overlay.json');
  if (overlayFile) await writeJson(overlayFile, overlay);
  const reporter = `--reporter=${require.resolve('./host/host')}`;
  const child = spawn(
    process.execPath,
    [...overlayPreload(), cli, 'test', reporter, `--output=${join(scratch, 'output')}`, ...FIXED_ARGUMENTS, ...args],
    {
      cwd: root,
      env: {
        ...process.env,
        ACHILLES_OVERLAY: overlayFile,
        ACHILLES_HOLDS_SETUP: holdsSetup ? '1' : '',
        PW_TEST_REUSE_CONTEXT: '',
        // Spares a snapshot of the page after each failure.
        PLAYWRIGHT_NO_COPY_PROMPT: '1',
        E2E_MUTATION_CSS: undefined,
        E2E_MUTATION_INIT: undefined,
        ...env,
      },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    },
  );
  let stderr = '';
  child.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-2000)));
  const ended = once(child, 'exit');
  const close = async (): Promise<void> => {
    if (child.connected) child.disconnect();
    await ended;
    await remove(scratch);
  };
  // Playwright stops its workers and servers on SIGINT.
  const interrupt = (): boolean => child.kill('SIGINT');
  signal.addEventListener('abort', interrupt);
  const [message] = (await Promise.race([
    once(child, 'message'),
    once(child, 'close').then(() => [{ problem: stderr.trim().replace(/\n\s+at .*/g, '') }]),
  ])) as [FromHost];
  signal.removeEventListener('abort', interrupt);
  if ('held' in message && !signal.aborted) return { ...message.held, scratch, close };
  await close();
  signal.throwIfAborted();
  throw explain(root, message as Extract<FromHost, { problem: string }>);
}
