import { expect, test, vi } from 'vitest';
import * as pantry from '../apps/pantry.mjs';
import { config, HARMLESS, mutate, mutations, NO_HEADING, suiteOn } from '../support/mutate';
import { forThisTest } from '../support/onboard';

const NO_STATUS = { id: 'no-status', css: '[role=status] { display: none }', appliedWhen: 'true' };
const many = (count: number) => Array.from({ length: count }, (_, index) => ({ ...HARMLESS, id: `harmless-${index}` }));
const addAndRemove = (name: string) => `
  test('adds a jar and removes it', async ({ page }) => {
    const name = ${name};
    await page.goto('/');
    await page.getByLabel('Name').fill(name);
    await page.getByRole('button', { name: 'Add' }).click();
    await expect(page.getByText('Added ' + name)).toBeVisible();
    await page.getByRole('listitem').filter({ hasText: name }).getByRole('button').click();
    await expect(page.getByRole('listitem').filter({ hasText: name })).toHaveCount(0);
  });`;

test.each([[[]], [['--isolate']]])('a flaky test catches nothing, and is named %j', async (args) => {
  const app = await forThisTest(pantry.start());
  const suite = `
    test('is open', async ({ page }) => { await page.goto('/fickle'); await expect(page.locator('h1')).toHaveText('Open', { timeout: 500 }); });
    test('is steady', async ({ page }) => { await page.goto('/account'); await expect(page.locator('h1')).toBeVisible(); });`;
  const run = await mutate(suiteOn(app.url, suite, mutations(many(2))), args);
  expect(Object.values(run.verdicts)).toEqual(['SURVIVED', 'SURVIVED']);
  expect(run.leftOut).toMatchObject([{ title: 'is open', why: expect.stringContaining('flaky') }]);
});

test('a test that fails several times running, by chance, catches nothing', async () => {
  const app = await forThisTest(pantry.start());
  const suite = `test('is unlucky', async ({ page, request }) => {
    await page.goto('/account');
    await request.get('/fickle');
    expect([2, 3, 4, 8, 9]).not.toContain(Number(await (await request.get('/api/visits')).text()));
  });`;
  const run = await mutate(suiteOn(app.url, suite, mutations([HARMLESS])));
  expect(run).toMatchObject({
    verdicts: { harmless: 'UNCHECKED' },
    leftOut: [{ why: expect.stringContaining('flaky') }],
  });
});

test('data that an aborted test left behind is no catch, and `reset` clears it', async () => {
  const app = await forThisTest(pantry.start());
  const project = suiteOn(app.url, addAndRemove('"Honey"'), mutations([NO_STATUS, HARMLESS]));
  const spoiled = await mutate(project);
  expect(spoiled.verdicts).toEqual({ 'no-status': 'UNCHECKED', harmless: 'UNCHECKED' });
  expect(spoiled.leftOut).toMatchObject([{ why: expect.stringContaining('set "reset"') }]);

  await fetch(`${app.url}/api/reset`, { method: 'POST' });
  project.write(
    'achilles.config.json',
    JSON.stringify({ reset: ['node', '-e', `fetch('${app.url}/api/reset', { method: 'POST' })`] }),
  );
  expect((await mutate(project)).verdicts).toEqual({ 'no-status': 'CAUGHT', harmless: 'SURVIVED' });
  expect(app.state.jars).toHaveLength(3);
});

test("a mutant that sends a press to somebody else's record is held, and the test's own record is not", async () => {
  const app = await forThisTest(pantry.start());
  const astray = {
    id: 'astray',
    init: `const send = fetch; window.fetch = (url, init) => send(init?.method === 'DELETE' ? '/api/jars/2' : url, init)`,
  };
  const wipes = {
    id: 'wipes',
    init: `addEventListener('submit', (event) => { event.preventDefault(); event.stopPropagation(); fetch('/api/reset', { method: 'POST' }); }, true)`,
  };
  const run = await mutate(suiteOn(app.url, addAndRemove('`Jam ${Date.now()}`'), mutations([astray, wipes, HARMLESS])));
  expect(run.mutants).toMatchObject([
    { verdict: 'UNCHECKED', reason: expect.stringContaining('DELETE /api/jars/2 names a record') },
    { verdict: 'UNCHECKED', reason: expect.stringContaining('never sent POST /api/reset') },
    { verdict: 'SURVIVED' },
  ]);
  expect(app.requests.filter(({ path }) => path === '/api/jars/2' || path === '/api/reset')).toEqual([]);
});

test('a host that is not loopback gets no write', async () => {
  const app = await forThisTest(pantry.start());
  const url = `http://pantry.example:${app.port}`;
  const suite = `${addAndRemove('"Honey"')} test('reads', async ({ page }) => { await page.goto('/'); await expect(page.locator('h1')).toBeVisible(); });`;
  const mapped = config(
    url,
    'expect: { timeout: 1000 }',
    `launchOptions: { args: ['--host-resolver-rules=MAP pantry.example 127.0.0.1'] }`,
  );
  const run = await mutate(suiteOn(url, suite, { 'playwright.config.ts': mapped, ...mutations([NO_HEADING]) }));
  expect(run).toMatchObject({
    verdicts: { 'no-heading': 'CAUGHT' },
    leftOut: [{ why: expect.stringContaining('--allow-writes') }],
  });
  expect(app.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('a serial group runs whole, on its beforeAll page, with fresh variables', async () => {
  const app = await forThisTest(pantry.start());
  const suite = `
    test.describe.serial('a jar', () => {
      const name = 'Jam ' + Date.now();
      let page;
      test.beforeAll(async ({ browser }) => { page = await browser.newPage(); await page.goto('/'); });
      test.afterAll(() => page.close());
      test('is added', async () => {
        await page.getByLabel('Name').fill(name);
        await page.getByRole('button', { name: 'Add' }).click();
        await expect(page.getByRole('status')).toHaveText('Added ' + name);
      });
      test('is under a heading', () => expect(page.locator('h1')).toBeVisible());
    });`;
  const run = await mutate(suiteOn(app.url, suite, mutations([HARMLESS, NO_HEADING, ...many(1)])));
  expect(run.mutants).toMatchObject([
    { verdict: 'SURVIVED' },
    { verdict: 'CAUGHT', caughtBy: ['is under a heading'] },
    { verdict: 'SURVIVED' },
  ]);
});

test('a test that leans on the one before it is run after it', async () => {
  const app = await forThisTest(pantry.start());
  const suite = `
    let page;
    test.beforeAll(async ({ browser }) => { page = await browser.newPage(); });
    test.afterAll(() => page.close());
    test('opens', async () => void (await page.goto('/')));
    test('sees', () => expect(page.locator('h1')).toBeVisible({ timeout: 500 }));`;
  const run = await mutate(suiteOn(app.url, suite, mutations([HARMLESS, NO_HEADING])));
  expect(run).toMatchObject({ verdicts: { harmless: 'SURVIVED', 'no-heading': 'CAUGHT' }, leftOut: [] });
});

test('unnamed snapshots are found, and none is written', async () => {
  const app = await forThisTest(pantry.start());
  const snapshot = `tests/app.spec.ts-snapshots/looks-right-1-${process.platform}.txt`;
  const suite = `test('looks right', async ({ page }) => { await page.goto('/account'); expect(await page.locator('body').innerText()).toMatchSnapshot(); });`;
  const project = suiteOn(app.url, suite, { [snapshot]: 'Signed out', ...mutations([HARMLESS, NO_HEADING]) });
  expect((await mutate(project)).verdicts).toEqual({ harmless: 'SURVIVED', 'no-heading': 'CAUGHT' });
  expect(project.read(snapshot)).toBe('Signed out');
});

test.each(['SIGINT', 'SIGKILL'] as const)('a run that ends by %s resumes', async (signal) => {
  const app = await forThisTest(pantry.start());
  const suite = `test('greets', async ({ page }) => { await page.goto('/account'); await expect(page.locator('h1')).toBeVisible(); });`;
  const project = suiteOn(app.url, suite, mutations(many(14)));
  const running = project.achilles(['mutate']);
  await vi.waitUntil(() => app.requests.filter(({ path }) => path === '/account').length > 4, {
    timeout: 60_000,
    interval: 5,
  });
  running.child.kill(signal);
  expect((await running).code).toBe(signal === 'SIGINT' ? 130 : null);
  const resumed = await mutate(project);
  expect(resumed.mutants).toHaveLength(14);
  expect(resumed.reused).toBeGreaterThanOrEqual(3);
  expect(resumed.reused).toBeLessThan(14);
});
