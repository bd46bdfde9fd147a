import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { AchillesError } from './errors';

const STALE_MS = 5_000;
const REFRESH_MS = 1_000;
const RETRY_MS = 250;

/** Runs `work` as the only command that writes in the project. What `work` itself starts gets in. */
export async function withProjectLock<T>(root: string, work: () => Promise<T>): Promise<T> {
  const project = realpathSync(root);
  const inherited = process.env.ACHILLES_LOCKED_PROJECT ?? '';
  if (inherited === project) return work();

  const release = await acquire(project);
  process.env.ACHILLES_LOCKED_PROJECT = project;
  try {
    return await work();
  } finally {
    process.env.ACHILLES_LOCKED_PROJECT = inherited;
    await release();
  }
}

async function acquire(project: string): Promise<() => Promise<void>> {
  let lost = false;
  try {
    const release = await lock(project, {
      lockfilePath: join(project, '.achilles-running'),
      stale: STALE_MS,
      update: REFRESH_MS,
      // Long enough for the lock of a command that was just killed to go stale.
      retries: { retries: (STALE_MS + 2 * REFRESH_MS) / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
      // The default throws from a timer, which would end the process halfway through its writes.
      onCompromised: () => (lost = true),
    });
    return async () => (lost ? undefined : release());
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === 'ELOCKED') {
      const remedy = 'Wait for it to finish, or stop it, and run again.';
      throw new AchillesError('PROJECT_LOCKED', 'Another Achilles command is running in this project.', remedy);
    }
    throw new AchillesError('BAD_FILE', `Cannot write in ${project} (${code}).`, 'Check its permissions.', { cause });
  }
}
