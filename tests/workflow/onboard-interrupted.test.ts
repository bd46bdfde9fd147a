import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import * as guestbook from '../apps/guestbook.mjs';
import { filesIn, forThisTest, untilStage } from '../support/onboard';
import { scratchProject } from '../support/project';

/** A process that has ended stays listed as a zombie where nothing collects it, as in a container. */
function liveProcesses(): { id: number; parent: number }[] {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state?.startsWith('Z'))
    .map(([id, parent]) => ({ id: Number(id), parent: Number(parent) }));
}

function descendantsOf(ancestor: number, all = liveProcesses()): number[] {
  return all.filter(({ parent }) => parent === ancestor).flatMap(({ id }) => [id, ...descendantsOf(id, all)]);
}

test.each([
  ['exploring', /Exploring/],
  ['the verifying runs', /1 of 3/],
])('Ctrl-C during %s leaves no file and no process', async (_, stage) => {
  const app = await forThisTest(guestbook.start());
  const project = scratchProject({ '.gitignore': 'node_modules\n' });
  const contents = () => ({ names: readdirSync(project.dir), files: filesIn(project) });
  const before = contents();

  const running = project.achilles(['onboard', app.url]);
  await untilStage(running, stage);
  // Once the stage has asked for a page, its browser is up.
  app.requests.length = 0;
  await vi.waitUntil(() => app.requests.length, { timeout: 60_000, interval: 10 });
  const children = descendantsOf(running.child.pid!);
  running.child.kill('SIGINT');

  expect(await running).toMatchObject({ code: 130, stderr: expect.stringContaining('Interrupted.') });
  expect(contents()).toEqual(before);
  expect(children).not.toEqual([]);
  await expect.poll(() => liveProcesses().filter(({ id }) => children.includes(id)), { timeout: 5000 }).toEqual([]);
});
