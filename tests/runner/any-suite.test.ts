import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import * as pantry from '../apps/pantry.mjs';
import { config, mutate, mutations, NO_HEADING, spec } from '../support/mutate';
import { forThisTest } from '../support/onboard';
import { scratchFolder, scratchProject } from '../support/project';
import { serve } from '../support/server';

const SEES = `await page.goto('/account'); await expect(page.locator('h1')).toBeVisible();`;
const BODY = `async ({ page }) => { ${SEES} }`;

const SPECS: Record<string, string> = {
  named: spec(
    `test('a', async ({ page }) => { ${SEES} await expect(page.locator('h1')).toHaveText(process.env.GREETING); });`,
  ),
  inner: `import { expect, test } from 'playwright/test'; test('a', ${BODY});`,
  default: `import test, { expect } from '@playwright/test'; test('a', ${BODY});`,
  merged: `import { expect, mergeTests, test } from '@playwright/test'; mergeTests(test.extend({ one: 1 }), test.extend({ two: 2 }))('a', ${BODY});`,
  'own-page': spec(
    `test.extend({ page: async ({ browser }, use) => { const page = await browser.newPage(); await use(page); await page.close(); } })('a', ${BODY});`,
  ),
  persistent: spec(`test.extend({ context: async ({ playwright, baseURL }, use) => {
    const context = await playwright.chromium.launchPersistentContext('', { baseURL }); await use(context); await context.close(); } })('a', ${BODY});`),
  'before-all': spec(
    `let page; test.beforeAll(async ({ browser }) => { page = await browser.newPage(); }); test('a', async () => { ${SEES} });`,
  ),
  'worker-page': spec(
    `test.extend({ shared: [async ({ browser }, use, { project }) => use(await browser.newPage(project.use)), { scope: 'worker' }] })('a', async ({ shared: page }) => { ${SEES} });`,
  ),
  routed: spec(
    `test('a', async ({ page, context }) => { await page.route('**/*', (route) => route.continue()); await context.unrouteAll(); ${SEES} });`,
  ),
};

test.each([undefined, 'module'] as const)(
  'a mutant reaches the page however the test gets it (type: %s)',
  async (type) => {
    const free = await serve(() => undefined);
    await free.close();
    const server = `webServer: { command: ${JSON.stringify(`node ${resolve('tests/apps/run.mjs')} pantry ${new URL(free.url).port}`)}, url: '${free.url}' }`;
    const projects = `projects: [
    { name: 'setup', testMatch: '*.setup.ts', teardown: 'teardown' },
    { name: 'teardown', testMatch: '*.teardown.ts' },
    { name: 'desktop', dependencies: ['setup'], use: { storageState: 'session.json', video: 'on' } },
    { name: 'phone', testMatch: 'inner.spec.ts', use: { viewport: { width: 400, height: 700 } } },
    { name: 'firefox', testMatch: 'inner.spec.ts', use: { browserName: 'firefox' } },
  ]`;
    const names = Object.keys(SPECS);
    const project = scratchProject(
      {
        'playwright.config.ts': config(free.url, `${server}, ${projects}`),
        'tests/session.setup.ts': spec(`test('signs in', async ({ page }) => {
        await page.goto('/sign-in'); await page.context().storageState({ path: 'session.json' }); process.env.GREETING = 'Hello, Robin'; });`),
        'tests/session.teardown.ts': spec(
          `import { rmSync } from 'node:fs'; test('signs out', () => rmSync('session.json'));`,
        ),
        ...Object.fromEntries(names.map((name) => [`tests/${name}.spec.ts`, SPECS[name]!])),
        ...mutations(names.map((id) => ({ ...NO_HEADING, id, specs: [`/${id}.spec.ts`] }))),
      },
      { type },
    );
    symlinkSync(realpathSync('node_modules/playwright'), project.path('node_modules/playwright'));
    const run = await mutate(project);
    expect(run.verdicts).toEqual(Object.fromEntries(names.map((name) => [name, 'CAUGHT'])));
    expect(run.leftOut).toMatchObject([{ project: 'firefox', why: expect.stringContaining('need Chromium') }]);
    expect(['session.json', 'test-results'].filter((name) => existsSync(project.path(name)))).toEqual([]);
    await expect(fetch(free.url)).rejects.toThrow();
  },
);

test('a suite on element-interactions gets generated mutants', async () => {
  const app = await forThisTest(pantry.start({ mapped: false }));
  const vendor = scratchFolder({
    'empty/package.json': '{ "name": "empty", "version": "1.0.0" }',
    'empty/index.js': '',
  });
  const overrides = ['email-client', 'sql-client', 'wasapi'].map((name) => [
    `@civitas-cerebrum/${name}`,
    `file:${vendor.path('empty')}`,
  ]);
  vendor.write(
    'package.json',
    JSON.stringify({
      dependencies: { '@civitas-cerebrum/element-interactions': '0.3.9' },
      overrides: Object.fromEntries(overrides),
    }),
  );
  execFileSync('npm', ['install', '--legacy-peer-deps', '--ignore-scripts', '--no-audit', '--no-fund'], {
    cwd: vendor.dir,
    stdio: 'pipe',
  });
  mkdirSync(vendor.path('node_modules/@playwright'));
  symlinkSync(realpathSync('node_modules/@playwright/test'), vendor.path('node_modules/@playwright/test'));

  const elements = ['help', 'tips', 'total'].map((id) => ({ elementName: id, selector: { css: `#${id}` } }));
  const project = scratchProject({
    'playwright.config.ts': config(app.url),
    'pages.json': JSON.stringify({ pages: [{ name: 'Pantry', elements }] }),
    'tests/app.spec.ts': `import { test as base } from '@playwright/test';
      import { baseFixture } from '@civitas-cerebrum/element-interactions';
      baseFixture(base, 'pages.json')('opens the help', async ({ steps }) => {
        await steps.navigateTo('/');
        await steps.verifyText('total', 'Pantry', '10 in stock');
        await steps.click('help', 'Pantry');
        await steps.verifyPresence('tips', 'Pantry');
      });`,
  });
  symlinkSync(vendor.path('node_modules/@civitas-cerebrum'), project.path('node_modules/@civitas-cerebrum'));
  const run = await mutate(project);
  expect(run.find('Clicking the "Help" button')).toMatchObject({ verdict: 'CAUGHT', early: true });
  expect(run.find('The words of the text "Keep jars dry."')).toMatchObject({
    verdict: 'SURVIVED',
    shouldCatch: { file: 'tests/app.spec.ts', line: 7 },
  });
  expect(run.find('`sum + jar.count` has -')).toMatchObject({ verdict: 'CAUGHT', place: { file: 'app.js' } });
  expect(run.weakTests).toEqual([]);
});
