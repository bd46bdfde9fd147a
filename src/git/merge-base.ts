import { AchillesError } from '../project/errors';
import { tryGit, type Checkout } from './run';

/** The commit at which the checked-out work left `ref`. */
export async function mergeBase(checkout: Checkout, ref: string): Promise<string> {
  const inside = await tryGit(checkout, ['rev-parse', '--is-inside-work-tree']);
  if (inside.stdout.toString().trim() !== 'true') {
    const problem = `${checkout.root} is not in a git repository.${inside.stderr && ` Git says: ${inside.stderr}`}`;
    throw new AchillesError('BAD_ARGUMENT', problem, 'Run this in a checkout, or `git init` and commit the suite.');
  }
  const commit = await tryGit(checkout, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  if (!commit.ok) {
    throw ref === 'HEAD'
      ? new AchillesError('BAD_ARGUMENT', 'The repository has no commit to compare with.', 'Commit the suite first.')
      : new AchillesError(
          'BAD_ARGUMENT',
          `Git knows no commit ${JSON.stringify(ref)}.`,
          'Name a branch, tag or commit, and fetch it first if it is remote.',
        );
  }
  const base = await tryGit(checkout, ['merge-base', commit.stdout.toString().trim(), 'HEAD']);
  if (base.ok) return base.stdout.toString().trim();
  throw new AchillesError(
    'BAD_ARGUMENT',
    `${JSON.stringify(ref)} and HEAD have no commit in common.`,
    'In a shallow clone, run `git fetch --unshallow`.',
  );
}
