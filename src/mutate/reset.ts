import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { AchillesError } from '../project/errors';

/** Runs the `reset` command of achilles.config.json. A string is the user's own shell line. */
export async function runReset(command: string | string[], root: string, signal: AbortSignal): Promise<void> {
  const [program = '', ...args] = [command].flat();
  const child = spawn(program, args, {
    cwd: root,
    signal,
    shell: typeof command === 'string',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-1000)));
  // Not `close`: the command may restart a server, which keeps the pipe open.
  const [code] = (await once(child, 'exit').catch((error: Error) => [(stderr = error.message)])) as unknown[];
  (child.stderr as unknown as { unref(): void }).unref();
  signal.throwIfAborted();
  if (code !== 0)
    throw new AchillesError(
      'RUNNER_FAILED',
      `The reset command failed.\n${stderr.trim()}`.trim(),
      'Correct "reset" in achilles.config.json.',
    );
}
