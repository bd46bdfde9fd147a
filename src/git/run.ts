import { execFile } from 'node:child_process';
import { AchillesError } from '../project/errors';

export interface Checkout {
  /** The project's folder, which may lie anywhere inside the repository. */
  root: string;
  signal?: AbortSignal;
}

export interface GitOutcome {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

export function tryGit({ root, signal }: Checkout, args: string[], input = ''): Promise<GitOutcome> {
  // Without optional locks, reading never gets in the way of the user's own git commands.
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0' };
  const options = { cwd: root, env, signal, encoding: 'buffer', maxBuffer: Infinity } as const;
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, options, (cause, stdout, stderr) => {
      if (!cause || typeof cause.code === 'number') {
        return resolve({ ok: !cause, stdout, stderr: stderr.toString().trim() });
      }
      const problem = `Cannot run git in ${root} (${cause.code ?? cause.signal}).`;
      reject(new AchillesError('BAD_ARGUMENT', problem, 'Check that git is installed and on PATH.', { cause }));
    });
    // Git may exit before it reads its input, and its exit code then says why.
    child.stdin?.on('error', () => {}).end(input);
  });
}

export async function git(checkout: Checkout, args: string[], input?: string): Promise<Buffer> {
  const { ok, stdout, stderr } = await tryGit(checkout, args, input);
  if (ok) return stdout;
  throw new AchillesError('BAD_FILE', `git ${args[0]} failed: ${stderr}`, 'Check the repository with `git status`.');
}
