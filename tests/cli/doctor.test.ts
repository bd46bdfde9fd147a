import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Check } from '../../src/workflow/doctor';
import { scratchProject } from '../support/project';
import { serve } from '../support/server';

function failures(stdout: string): Record<string, string> {
  const { checks } = JSON.parse(stdout) as { checks: Check[] };
  return Object.fromEntries(checks.filter(({ ok }) => !ok).map(({ name, detail }) => [name, detail]));
}

test('passes a complete project without showing the login', async () => {
  const app = await serve((_, response) => response.end());
  const project = scratchProject({ '.env': `E2E_BASE_URL=${app.url}\nE2E_USER=annabel\nE2E_PASSWORD=hunter2` });
  await project.achilles(['init']);
  const { code, stdout } = await project.achilles(['doctor']);
  await app.close();
  expect(stdout).toContain('answers with HTTP 200');
  expect(stdout).not.toMatch(/annabel|hunter2|FAIL/);
  expect(code).toBe(0);
});

test('lists every problem with its remedy', async () => {
  const stopped = await serve(() => {});
  await stopped.close();
  const env = { ACHILLES_BROWSER: process.execPath, E2E_USER: 'ann', E2E_BASE_URL: stopped.url };
  const { code, stdout } = await scratchProject({ 'achilles.config.json': '{' }).achilles(['doctor', '--json'], env);
  expect(failures(stdout)).toEqual({
    browser: expect.stringMatching(/does not start.*\n.*install-deps/),
    config: expect.stringContaining('npx achilles init'),
    settings: expect.stringContaining('achilles.config.json:1'),
    repository: expect.stringContaining('page-repository.json does not exist'),
    login: expect.stringContaining('E2E_PASSWORD is not'),
    app: expect.stringMatching(/does not answer: .*ECONNREFUSED.*\nStart the app/),
  });
  expect(code).toBe(1);
});

test('runs without @playwright/test, to say that it is missing', async () => {
  const project = scratchProject();
  rmSync(project.path('node_modules/@playwright'), { recursive: true });
  const { stdout } = await project.achilles(['doctor', '--json'], { ACHILLES_BROWSER: process.execPath });
  expect(failures(stdout).playwright).toContain('npm i -D @playwright/test');
});
