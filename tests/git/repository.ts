import { execFileSync } from 'node:child_process';
import type { ScratchFolder } from '../support/project';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false'];

export function git({ dir }: ScratchFolder, ...args: string[]): string {
  return execFileSync('git', [...IDENTITY, ...args], { cwd: dir, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commit(folder: ScratchFolder): void {
  git(folder, 'add', '--all');
  git(folder, 'commit', '--message', 'Change');
}

/** Makes the folder a repository whose branch `main` holds its files. */
export function committed<Folder extends ScratchFolder>(folder: Folder): Folder {
  git(folder, 'init', '--initial-branch', 'main');
  folder.write('.gitignore', 'node_modules\nignored*\n');
  commit(folder);
  return folder;
}
