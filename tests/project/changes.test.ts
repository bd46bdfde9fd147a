import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Changes } from '../../src/project/changes';
import { scratchFolder } from '../support/project';

test('rolls back to the same bytes, modes and folders', () => {
  const folder = scratchFolder({ 'run.sh': 'exit' });
  const notUtf8 = Buffer.from([0xff, 0xfe, 0x0d]);
  writeFileSync(folder.path('old.txt'), notUtf8);
  chmodSync(folder.path('run.sh'), 0o750);

  const changes = new Changes(folder.dir);
  changes.write('old.txt', 'first');
  changes.write('old.txt', 'second');
  changes.write('a/b/new.txt', 'new');
  changes.write('a/gone.txt', 'new');
  changes.remove('a/gone.txt');
  changes.remove('run.sh');
  expect(changes.written).toEqual(['old.txt', 'a/b/new.txt']);
  expect(folder.read('old.txt')).toBe('second');

  changes.rollBack();
  expect(readdirSync(folder.dir)).toEqual(['old.txt', 'run.sh']);
  expect(readFileSync(folder.path('old.txt'))).toEqual(notUtf8);
  expect(statSync(folder.path('run.sh')).mode & 0o777).toBe(0o750);
});

test("keeps a folder that has gained somebody else's file", () => {
  const folder = scratchFolder();
  const changes = new Changes(folder.dir);
  changes.write('a/ours.txt', '');
  folder.write('a/theirs.txt', '');
  changes.rollBack();
  expect(readdirSync(folder.path('a'))).toEqual(['theirs.txt']);
});
