import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mergeBase } from '../../src/git/merge-base';
import { readVersions } from '../../src/git/versions';
import { scratchFolder } from '../support/project';
import { commit, committed, git } from './repository';

async function read(root: string, ref = 'HEAD'): Promise<Record<string, string>[]> {
  const { before, after } = await readVersions({ root }, await mergeBase({ root }, ref), (path) =>
    path.endsWith('.ts'),
  );
  return [before, after].map((files) =>
    Object.fromEntries([...files].map(([path, bytes]) => [path, bytes.toString()])),
  );
}

test('reads committed, staged, unstaged, untracked, renamed and deleted files of a project in a subfolder', async () => {
  const names = ['committed.ts', 'staged.ts', 'un staged é.md', 'moved.ts', 'deleted.ts', 'same.ts', 'unwanted.md'];
  const folder = committed(
    scratchFolder({ 'outside.ts': '', ...Object.fromEntries(names.map((name) => [`web/${name}`, 'old'])) }),
  );
  git(folder, 'switch', '--create', 'work');
  folder.write('web/committed.ts', 'new');
  commit(folder);
  folder.write('web/staged.ts', 'new');
  git(folder, 'add', '.');
  git(folder, 'mv', 'web/moved.ts', 'web/renamed.ts');
  for (const name of ['un staged é.md', 'untracked.ts', 'ignored.ts']) folder.write(`web/${name}`, 'new');
  rmSync(folder.path('web/deleted.ts'));
  expect(await read(folder.path('web'), 'main')).toEqual([
    Object.fromEntries(names.slice(0, -1).map((name) => [name, 'old'])),
    {
      'committed.ts': 'new',
      'staged.ts': 'new',
      'un staged é.md': 'new',
      'untracked.ts': 'new',
      'renamed.ts': 'old',
      'same.ts': 'old',
    },
  ]);
});

test('leaves out what the base has gained since', async () => {
  const folder = committed(scratchFolder({ 'a.ts': 'old' }));
  git(folder, 'branch', 'work');
  folder.write('a.ts', 'gained');
  commit(folder);
  git(folder, 'switch', 'work');
  expect(await read(folder.dir, 'main')).toEqual([{ 'a.ts': 'old' }, { 'a.ts': 'old' }]);
});

test('sees an edit that the index is told to overlook', async () => {
  const folder = committed(scratchFolder({ 'a.ts': 'old' }));
  git(folder, 'update-index', '--assume-unchanged', 'a.ts');
  folder.write('a.ts', 'new');
  expect(await read(folder.dir)).toEqual([{ 'a.ts': 'old' }, { 'a.ts': 'new' }]);
});

test.each(['nowhere', '--output=written', '-h', ''])('"%s" is an unknown ref', async (ref) => {
  const folder = committed(scratchFolder());
  await expect(read(folder.dir, ref)).rejects.toThrow(`Git knows no commit "${ref}".`);
  expect(existsSync(folder.path('written'))).toBe(false);
});

test('says when there is no repository or no commit', async () => {
  const folder = scratchFolder();
  await expect(read(folder.dir)).rejects.toThrow('is not in a git repository');
  git(folder, 'init');
  await expect(read(folder.dir)).rejects.toThrow('no commit to compare with');
});
