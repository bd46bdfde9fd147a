import { expect, test } from 'vitest';
import * as guestbook from '../apps/guestbook.mjs';
import { filesIn, forThisTest, onboard, resultOf, specsOf, untilStage } from '../support/onboard';
import { scratchProject } from '../support/project';

test('a URL needs no scheme, and a second run overwrites no file and repeats no test', async () => {
  const app = await forThisTest(guestbook.start());
  const project = scratchProject();
  const first = await onboard(project, `localhost:${app.port}`);
  expect(project.read('playwright.config.ts')).toContain(`http://localhost:${app.port}`);

  for (const path of ['playwright.config.ts', first.tests[0]!.file, first.journeyMap])
    project.write(path, `${project.read(path)}\n// Edited by hand.\n`);
  // The saved session is not the user's: every run of the suite writes it anew.
  const { '.achilles/sign-in.json': _session, ...before } = filesIn(project);
  const second = await onboard(project, `localhost:${app.port}`);

  const after = filesIn(project);
  expect(after).toMatchObject(before);
  expect(Object.keys(after).filter((path) => !(path in before) && path.endsWith('.ts'))).toEqual([]);
  expect(second.tests).toHaveLength(first.tests.length);
  expect(second.tests).toEqual(expect.arrayContaining(first.tests.map((known) => ({ ...known, isNew: false }))));
});

test("beside the user's config, their `playwright test` still runs only their tests", async () => {
  const app = await forThisTest(guestbook.start());
  const theirs = {
    'playwright.config.ts': `export default { testDir: 'tests', reporter: 'list' };\n`,
    'tests/e2e/theirs.spec.ts': `import { expect, test } from '@playwright/test';\ntest('adds', () => expect(1 + 1).toBe(2));\n`,
  };
  const project = scratchProject(theirs);

  const { tests, runCommand } = await onboard(project, app.url);

  expect(filesIn(project)).toMatchObject(theirs);
  expect(await project.playwright(['test'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/ 1 passed/) });
  const ours = await project.playwright(runCommand.split(' ').slice(2));
  expect(ours.code, ours.stdout).toBe(0);
  for (const { title } of tests) expect(ours.stdout).toContain(title);
  expect(ours.stdout).not.toContain('theirs.spec.ts');
});

test('a test that fails in only one of the three runs is dropped, and listed as skipped', async () => {
  const app = await forThisTest(guestbook.start());
  const project = scratchProject();

  const running = project.achilles(['onboard', app.url, '--json']);
  await untilStage(running, /2 of 3/);
  app.state.aboutHeading = 'Closed for repairs';
  await untilStage(running, /3 of 3/);
  app.state.aboutHeading = 'About';
  const result = await resultOf(running);

  expect(result.skipped).toContainEqual({
    what: expect.stringMatching(/about/i),
    why: expect.stringContaining('failed in run 2 of 3'),
  });
  expect(result.tests).not.toEqual([]);
  expect(result.tests.map(({ title }) => title).join('\n')).not.toMatch(/about/i);
  expect(specsOf(project, result)).not.toContain("'About'");
  const files = Object.keys(filesIn(project)).filter((path) => path.endsWith('.spec.ts'));
  expect(new Set(files)).toEqual(new Set(result.tests.map(({ file }) => file)));
});
