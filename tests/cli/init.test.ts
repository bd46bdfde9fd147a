import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { scratchProject } from '../support/project';
import { serve, type Served } from '../support/server';

const TSC = createRequire(__filename).resolve('typescript/bin/tsc');

const SPEC = `
import { expect, SIGNED_OUT, test, type Steps } from './fixtures/achilles.js';

const openHome = (steps: Steps) => steps.navigateTo('/');

test('the app opens', async ({ page, steps }) => {
  await openHome(steps);
  await expect(page.getByRole('heading')).toHaveText('Shop');
});

test.describe(() => test.use({ storageState: SIGNED_OUT }));
`;

let app: Served;
beforeAll(async () => {
  app = await serve((_, response) => response.setHeader('content-type', 'text/html').end('<h1>Shop</h1>'));
});
afterAll(() => app.close());

test.each([undefined, 'module' as const])('a project of type %s is green and passes tsc --strict', async (type) => {
  const project = scratchProject({ 'tests/e2e/home.spec.ts': SPEC }, { type });
  expect(await project.achilles(['init', new URL(app.url).host])).toMatchObject({ code: 0, stderr: '' });

  const sources = ['playwright.config.ts', 'tests/e2e/playwright.setup.ts', 'tests/e2e/home.spec.ts'];
  const [run, types] = await Promise.all([
    project.playwright(['test']),
    project.node([TSC, '--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', ...sources]),
  ]);
  expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('2 passed') });
  expect(types).toMatchObject({ code: 0, stdout: '' });

  const again = await project.achilles(['init', '--json']);
  expect(JSON.parse(again.stdout)).toMatchObject({ created: [], updated: [] });
});

test('the config finds .env and the session from any working folder', async () => {
  const project = scratchProject({ 'tests/e2e/home.spec.ts': SPEC });
  await project.achilles(['init']);
  project.write('.env', `E2E_BASE_URL=${new URL(app.url).host}\n`);
  const cli = project.path('node_modules/@playwright/test/cli.js');
  project.write(
    'elsewhere.cjs',
    `require('child_process').fork(${JSON.stringify(cli)}, ['test', '-c', '..'], { cwd: 'tests' });`,
  );
  expect((await project.node(['elsewhere.cjs'])).stdout).toContain('2 passed');
  expect(existsSync(project.path('.achilles/sign-in.json'))).toBe(true);
});

test("beside the user's config, neither suite picks up the other", async () => {
  const project = scratchProject({
    'playwright.config.js': 'module.exports = {};',
    'tests/e2e/theirs.spec.ts': `import { test } from '@playwright/test'; test('theirs', () => {});`,
    'tests/e2e/home.achilles.ts': SPEC,
  });
  const { stdout } = await project.achilles(['init'], { E2E_BASE_URL: app.url });
  expect(stdout).toContain('npx playwright test -c playwright.achilles.config.ts');
  expect(project.read('playwright.config.js')).toBe('module.exports = {};');

  const [theirs, ours] = await Promise.all([
    project.playwright(['test', '--list']),
    project.playwright(['test', '-c', 'playwright.achilles.config.ts']),
  ]);
  expect(theirs.stdout).toContain('Total: 1 test in 1 file');
  expect(ours).toMatchObject({ code: 0, stdout: expect.stringContaining('2 passed') });
});

test.each([
  ['a bad URL', ['ftp://localhost'], {}, 'is not an http or https URL'],
  ['a broken repository', [], { 'tests/e2e/page-repository.json': '{\n"pages": [}' }, /page-repository\.json\D+2/],
  ['a file in the way', [], { 'tests/e2e/fixtures': '' }, 'Cannot change tests/e2e/fixtures/achilles.ts'],
])('%s exits with 2 and leaves the project as it was', async (_, args, files, message) => {
  const project = scratchProject(files);
  const before = readdirSync(project.dir);
  const { code, stderr } = await project.achilles(['init', ...args]);
  expect(stderr).toMatch(message);
  expect(code).toBe(2);
  expect(readdirSync(project.dir)).toEqual(before);
});
