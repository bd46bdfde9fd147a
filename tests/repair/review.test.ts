import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import * as inbox from '../apps/inbox.mjs';
import { suiteOn } from '../support/mutate';
import { forThisTest } from '../support/onboard';
import { selfRepair } from '../support/repair';

test("review takes a changed assertion's locator only if the lock shows the same element", async () => {
  const app = await forThisTest(inbox.start());
  const body = `test('filters', async ({ page }) => {
    await page.goto('/');
    await expect(page.locator('h1#title')).toBeVisible();
    await page.getByLabel('Search').fill('nobody');
    await expect(page.locator('td.subject')).toHaveCount(0);
  });`;
  const project = suiteOn(app.url, body, { '.gitignore': 'node_modules\n' });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', ...args], {
      cwd: project.dir,
      stdio: 'pipe',
    });
  await selfRepair(project);
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add the suite']]) git(...args);
  const original = project.read('tests/app.spec.ts');
  const problemsAfter = async (...changes: [string, string][]) => {
    project.write(
      'tests/app.spec.ts',
      changes.reduce((text, [from, to]) => text.replace(from, to), original),
    );
    await selfRepair(project);
    return JSON.parse((await project.achilles(['review', '--json'])).stdout).problems;
  };

  expect(await problemsAfter(['h1#title', 'main > h1'], ['td.subject', '#messages .subject'])).toEqual([]);
  expect(await problemsAfter(['h1#title', '#refresh'], ['td.subject', 'td.nothing'])).toMatchObject([
    { rule: 'changed-assertion-locator', line: 4 },
    { rule: 'changed-assertion-locator', line: 6 },
  ]);
});
