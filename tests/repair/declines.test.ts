import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import * as inbox from '../apps/inbox.mjs';
import { spec, suiteOn } from '../support/mutate';
import { forThisTest } from '../support/onboard';
import { selfRepair } from '../support/repair';

const at = (title: string, body: string) =>
  `test('${title}', async ({ page }) => { await page.goto('/'); ${body} });\n`;
const MARKS = at(
  'marks',
  `await page.click('#mark-read'); await expect(page.getByRole('status')).toHaveText('All read');`,
);
const BUTTON = `<button id="mark-read" onclick="send('/api/read', 'All read')">Mark all as read</button>`;

test('it heals nothing that is gone, covered, disabled, ambiguous or says something else', async () => {
  const app = await forThisTest(inbox.start());
  const suite = [
    MARKS,
    at(
      'opens',
      `await page.locator('tr', { hasText: 'Ada' }).locator('.open').click(); await expect(page).toHaveURL(/message/);`,
    ),
    at('refreshes', `await page.click('#refresh');`),
    at('expands', `await page.click('.expander'); await expect(page.locator('aside')).toBeVisible();`),
    at('goes home', `await page.click('#home-link');`),
    at('counts', `await expect(page.locator('.summary')).toHaveText('2 unread');`),
    at('reads', `await expect(page.getByRole('heading', { name: 'Messages' })).toBeVisible();`),
    `test.describe.serial('in order', () => { ${at('first', `await expect(page.locator('.summary')).toContainText('2');`)} ${at('second', '')} });`,
    `test.describe('old', { tag: '@known-defect' }, () => { ${at('is broken', 'expect(1).toBe(2);')} ${at('is mended', '')} });`,
  ].join('');
  const project = suiteOn(app.url, suite);
  expect(await selfRepair(project)).toMatchObject({ code: 0 });
  const before = project.read('tests/app.spec.ts');

  app.state.changes = [
    [BUTTON, ''],
    ['<a class="open" href="/message?from=ada">Open</a>', ''],
    ['id="refresh"', 'id="refresh" disabled'],
    ['More</button>', 'More</button><div class="veil" style="position: absolute; inset: 0"></div>'],
    ['class="toolbar"', 'class="toolbar" style="position: relative"'],
    ['<a id="home-link" href="/">Inbox</a>', '<a href="/">Inbox</a> <a href="/">Inbox</a>'],
    ['<p class="summary">2 unread</p>', '<p class="summary">3 unread</p>'],
    ['>Messages<', '>Your mail<'],
  ];
  const run = await selfRepair(project);
  expect(Object.fromEntries(run.tests.map(({ title, outcome, reason }) => [title, `${outcome}: ${reason}`]))).toEqual({
    marks: expect.stringMatching(/^operator-pending: The element is gone.*another element, the button "Refresh"/),
    opens: expect.stringMatching(/^operator-pending: The element is gone/),
    refreshes: expect.stringMatching(/^operator-pending: .*it is disabled/),
    expands: expect.stringMatching(/^operator-pending: .*it is covered by div\.veil/),
    'goes home': expect.stringMatching(/^operator-pending: It is not clear which/),
    counts: expect.stringMatching(/^operator-pending: An expected value differs/),
    reads: expect.stringMatching(/^operator-pending: An expected value differs/),
    first: expect.stringMatching(/^operator-pending/),
    second: 'unresolved: It cannot run while "first" fails.',
    'is broken': expect.stringMatching(/^known-defect/),
    'is mended': expect.stringMatching(/^already-green: .*now passes/),
  });
  expect(run).toMatchObject({ code: 1, diff: '' });
  expect(project.read('tests/app.spec.ts')).toBe(before);
  const [evidence] = run.of('marks')?.evidence ?? [];
  expect(evidence?.before).toContain('button "Mark all as read"');
  expect(existsSync(project.path(evidence?.screenshot ?? 'none'))).toBe(true);
  expect(project.read(run.report)).toContain('## Changed behaviour');
});

test('a new control in its place that does something else is no heal, though the test would pass', async () => {
  const app = await forThisTest(inbox.start());
  const project = suiteOn(app.url, MARKS);
  await selfRepair(project);
  for (const action of ['load()', "send('/api/wipe', 'All read')"]) {
    app.state.changes = [[BUTTON, `<button onclick="${action}">Mark all as seen</button>`]];
    expect((await selfRepair(project)).tests).toMatchObject([
      { outcome: 'operator-pending', reason: expect.stringContaining('does something else') },
    ]);
  }
  expect(app.requests.filter(({ path }) => path === '/api/wipe')).toEqual([]);
});

test('an app error, a flake and an app that is down are told apart', async () => {
  const app = await inbox.start();
  const fickle = `test('is open', async ({ page }) => { await page.goto('/fickle'); await expect(page.locator('h1')).toHaveText('Open'); });`;
  const project = suiteOn(app.url, MARKS + fickle);
  app.state.fails = true;
  expect((await selfRepair(project, ['--timeout-cap=10s'])).tests).toMatchObject([
    { outcome: 'app-bug', reason: 'The app fails: POST /api/read answers 500.' },
    { outcome: 'operator-pending', cause: 'flake' },
  ]);
  await app.close();
  expect(await selfRepair(project)).toMatchObject({
    code: 2,
    tests: [{ cause: 'environment' }, { cause: 'environment' }],
  });
});

test('with no fingerprint, it heals only what the selector itself proves', async () => {
  const app = await forThisTest(inbox.start());
  const project = suiteOn(
    app.url,
    at('tag', `await expect(page.locator('h2#title')).toHaveText('Messages');`) +
      at(
        'role',
        `await page.getByRole('button', { name: 'Settings' }).click(); await expect(page).toHaveURL(/settings/);`,
      ) +
      at('id', `await page.click('#reload', { timeout: 500 });`),
  );
  expect((await selfRepair(project)).outcomes).toEqual({ tag: 'healed', role: 'healed', id: 'operator-pending' });
});

test('a heal that would break a test outside the filter is not kept', async () => {
  const app = await forThisTest(inbox.start());
  const reads = (path: string, text: string) =>
    spec(`import { HEADING } from './selectors';
    test('reads ${text}', async ({ page }) => { await page.goto('${path}'); await expect(page.locator(HEADING)).toHaveText('${text}'); });`);
  const project = suiteOn(app.url, '', {
    'tests/selectors.ts': `export const HEADING = 'h1';`,
    'tests/app.spec.ts': reads('/', 'Messages'),
    'tests/help.spec.ts': reads('/help', 'Help'),
  });
  await selfRepair(project);
  app.state.changes = [['<h1 id="title">Messages</h1>', '<h2 id="title">Messages</h2>']];
  expect(await selfRepair(project, ['app.spec'])).toMatchObject({
    diff: '',
    tests: [{ reason: expect.stringContaining('"reads Help" passes today') }],
  });
});

test('a heal that fails its verifying runs is not kept, and a kill leaves every file as it was', async () => {
  const app = await forThisTest(inbox.start());
  const project = suiteOn(app.url, MARKS);
  await selfRepair(project);
  const files = () => ['tests/app.spec.ts', 'achilles.lock.json'].map(project.read);
  const before = files();
  const writes = () => app.requests.filter(({ method }) => method === 'POST').length;
  app.state.changes = [['id="mark-read"', 'id="read-all"']];

  const killed = project.achilles(['self-repair']);
  await vi.waitUntil(() => writes() === 3, { timeout: 60_000, interval: 5 });
  killed.child.kill('SIGKILL');
  await killed;
  expect(files()).toEqual(before);

  app.requests.length = 0;
  const running = selfRepair(project, ['--verify-runs=3']);
  await vi.waitUntil(() => writes() === 2, { timeout: 60_000, interval: 5 });
  app.state.fails = true;
  expect((await running).tests).toMatchObject([
    { outcome: 'operator-pending', reason: expect.stringContaining('A heal was found and not kept') },
  ]);
  expect(files()).toEqual(before);
});
