import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withProjectLock } from '../../src/project/lock';
import { scratchFolder, scratchProject } from '../support/project';

test("lets in a run's own child and no other command", async () => {
  const project = scratchProject();
  const [child, stranger] = await withProjectLock(project.dir, () =>
    Promise.all([project.achilles(['init']), project.achilles(['init'], { ACHILLES_LOCKED_PROJECT: undefined })]),
  );
  expect(child.code).toBe(0);
  expect(stranger).toMatchObject({ code: 2, stderr: expect.stringContaining('Another Achilles command is running') });
});

test('takes over a stale lock, and leaves nothing behind when the work fails', async () => {
  const folder = scratchFolder();
  mkdirSync(folder.path('.achilles-running'));
  utimesSync(folder.path('.achilles-running'), 0, 0);
  await expect(withProjectLock(folder.dir, () => Promise.reject(new Error('ran')))).rejects.toThrow('ran');
  expect(readdirSync(folder.dir)).toEqual([]);
});
