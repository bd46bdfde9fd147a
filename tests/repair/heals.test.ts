import { afterAll, beforeAll, expect, test } from 'vitest';
import * as inbox from '../apps/inbox.mjs';
import { config, spec } from '../support/mutate';
import { scratchProject, type ScratchProject } from '../support/project';
import { selfRepair, type Repaired } from '../support/repair';

const PROJECTS = `projects: [{ name: 'setup', testMatch: '*.setup.ts' }, { name: 'app', dependencies: ['setup'], use: { storageState: 'session.json' } }]`;

const FILES = {
  'tests/session.setup.ts': spec(`test('signs in', async ({ page }) => {
  await page.goto('/sign-in');
  await page.getByLabel('User').fill('robin');
  await page.getByLabel('Password').fill('tall-green-door');
  await page.click('#enter');
  await expect(page).toHaveURL('/');
  await page.context().storageState({ path: 'session.json' });
});`),
  'tests/selectors.ts': `export const SELECTORS = { search: "#query" };\r\n`,
  'tests/inbox-page.ts': `import type { Page } from '@playwright/test';
export class InboxPage {
  markRead;
  constructor(readonly page: Page) {
    this.markRead = page.getByRole('button', { name: 'Mark all as read' });
  }
  all(group: string) {
    return this.page.locator(\`//section[@id="folders"]/h3[text()="\${group}"]/following-sibling::ul[1]\`).getByRole('link');
  }
}`,
  'tests/pages.json': `{ "pages": [{ "name": "Inbox", "elements": [
  { "elementName": "row", "selector": { "css": ".message" }, "list": true },
  { "elementName": "open", "selector": { "css": ".open" }, "within": "row" }
] }] }`,
  'tests/app.spec.ts': spec(`import { baseFixture } from 'achilles-qa/fixtures';
import { InboxPage } from './inbox-page';
import { SELECTORS } from './selectors';

test.beforeEach(({ page }) => page.goto('/'));
test('inline, twice', async ({ page }) => {
  await expect(page.locator('h1#title')).toHaveText('Messages');
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(page).toHaveURL(/settings/);
});
test('page object', async ({ page }) => {
  await new InboxPage(page).markRead.click();
  await expect(page.getByRole('status')).toHaveText('All read');
});
test('template', async ({ page }) => {
  await new InboxPage(page).all('Labels').click();
  await expect(page).toHaveURL(/label/);
});
test('constant', async ({ page }) => {
  await page.locator(SELECTORS.search).fill('Ben');
  await expect(page.locator('tbody tr')).toHaveCount(1);
});
test('frame', async ({ page }) => {
  await expect(page.frameLocator('#preview').locator('p')).toHaveText('Ask Ada.');
});
test('absence', async ({ page }) => {
  await page.getByLabel('Search').fill('nobody');
  await expect(page.locator('#messages td.subject')).toHaveCount(0);
});
baseFixture(test, 'tests/pages.json')('repository', async ({ steps }) => {
  await steps.click('open', 'Inbox', { row: 'Ben' });
  await steps.verifyUrl('/message?from=ben');
});`),
};

const REDESIGN = [
  ['id="enter"', 'id="sign-in-button"'],
  ['<h1 id="title">Messages</h1>', '<h1>Mail</h1><div id="title">Messages</div>'],
  ['<a href="/settings">Settings</a>', `<button onclick="location = '/settings'">Settings</button>`],
  ['Mark all as read', 'Mark everything read'],
  ['h3>', 'h4>'],
  ['id="query"', 'id="search-box"'],
  ['id="preview"', 'id="reader"'],
  ['class="subject"', 'class="topic"'],
  ['class="message"', 'class="mail-row"'],
  ['class="open"', 'class="css-1x9z8k7 view-link"'],
];

let app: Awaited<ReturnType<typeof inbox.start>>;
let project: ScratchProject;
let lock: string;
let dry: Repaired;
let run: Repaired;

beforeAll(async () => {
  app = await inbox.start();
  project = scratchProject({ 'playwright.config.ts': config(app.url, PROJECTS), ...FILES });
});
afterAll(() => app.close());

test('a green suite gets a lock with nothing typed in it, which a second run leaves as it is', async () => {
  const first = await selfRepair(project);
  expect(new Set(Object.values(first.outcomes))).toEqual(new Set(['already-green']));
  lock = project.read('achilles.lock.json');
  expect(lock).toContain('Mark all as read');
  expect(lock).not.toMatch(/tall-green-door|robin|nobody|127\.0\.0\.1/);
  expect(await selfRepair(project)).toMatchObject({ code: 0 });
  expect(project.read('achilles.lock.json')).toBe(lock);
});

test('--dry-run gives the diff, and changes no file', async () => {
  app.state.changes = REDESIGN;
  dry = await selfRepair(project, ['--dry-run']);
  expect(dry).toMatchObject({
    code: 1,
    changedFiles: [],
    diff: expect.stringContaining("+  await page.click('#sign-in-button');"),
  });
  for (const [file, text] of Object.entries({ ...FILES, 'achilles.lock.json': lock }))
    expect(project.read(file)).toBe(text);
});

test('every break is healed in one run, also behind the sign-in', async () => {
  run = await selfRepair(project);
  expect(run.tests.filter(({ outcome }) => outcome !== 'healed')).toEqual([]);
  expect(run).toMatchObject({ code: 0, diff: dry.diff });
  expect(run.of('absence')).toMatchObject({ cause: 'falsely-green' });
});

test.each([
  ['tests/session.setup.ts', ['#enter', '#sign-in-button']],
  ['tests/selectors.ts', ['#query', '#search-box']],
  ['tests/inbox-page.ts', ['Mark all as read', 'Mark everything read'], ['/h3[', '/h4[']],
  ['tests/pages.json', ['.message', '.mail-row'], ['.open', '.view-link']],
  [
    'tests/app.spec.ts',
    ['h1#title', '#title'],
    ["'link', { name: 'Settings'", "'button', { name: 'Settings'"],
    ['#preview', '#reader'],
    ['td.subject', 'td.topic'],
  ],
] as [keyof typeof FILES, ...[string, string][]][])('the edit to %s is the smallest', (file, ...changes) => {
  expect(project.read(file)).toBe(changes.reduce((text, [from, to]) => text.replace(from, to), FILES[file]));
});

test('the healed suite is recorded as it is now', async () => {
  const healed = project.read('achilles.lock.json');
  expect(await selfRepair(project)).toMatchObject({ code: 0, diff: '' });
  expect(project.read('achilles.lock.json')).toBe(healed);
});
