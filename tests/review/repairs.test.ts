import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { edited, MATCHING, verdict, verdictOnBody, type Files } from './cases';

// The repairs that a suite for Django's admin needs across a redesign.
test.each([
  ["locator('fieldset.collapse a.collapse-toggle')", "locator('fieldset.collapse summary')"],
  ["locator('#container > .breadcrumbs').getByText('Home')", "locator('.breadcrumbs').getByText('Home')"],
  ["locator('#id_permissions_add_link')", "locator('#id_permissions_add')"],
  ["getByRole('link', { name: 'Log out' })", "getByRole('button', { name: 'Log out' })"],
  [`getByRole('button', { name: "Yes, I'm sure" })`, "getByRole('button', { name: 'Yes, I’m sure' })"],
])('a click on %s may go to %s', (before, after) => {
  const body = (locator: string): string => `await page.${locator}.click(); await expect(page).toHaveURL(/admin/);`;
  expect(verdictOnBody(body(before), body(after))).toBe('');
});

test.each([
  ['h1#site-name', '#site-name', "toHaveText('Django administration')"],
  ['#result_list tr.row1 td.field-email', '#result_list td.field-email', "toHaveText('alice@example.test')"],
  ['#result_list tr.row1, #result_list tr.row2', '#result_list tbody tr', 'toHaveCount(0)'],
])('an assertion on %s may go to %s with a match', (before, after, matcher) => {
  const body = (selector: string): string => `await expect(page.locator('${selector}')).${matcher};`;
  expect(verdictOnBody(body(before), body(after))).toBe('changed-assertion-locator');
  expect(verdictOnBody(body(before), body(after), MATCHING)).toBe('');
});

const BLANKS: Files = {
  testDir: 'tests/e2e',
  specSuffix: '.spec.ts',
  setupName: 'playwright.setup.ts',
  repository: 'tests/e2e/page-repository.json',
};
const template = (name: string): string =>
  readFileSync(`templates/${name}`, 'utf8').replace(/\{\{(\w+)\}\}/g, (_, blank: string) => BLANKS[blank] ?? blank);

const GENERATED: Files = {
  'playwright.config.ts': template('playwright.config.ts'),
  'tests/e2e/playwright.setup.ts': template('playwright.setup.ts'),
  'tests/e2e/fixtures/achilles.ts': template('fixtures.ts'),
  'tests/e2e/page-repository.json': `{ "pages": [{ "name": "Groups", "elements": [
    { "elementName": "saveButton", "selector": { "id": "save" } },
    { "elementName": "groupRow", "selector": { "css": "tr" }, "list": true } ] }] }`,
  'tests/e2e/groups.spec.ts': `import { test } from './fixtures/achilles.js';
    test('a new group appears', { tag: '@writes' }, async ({ steps, unique, cleanUp }) => {
      const name = unique('Group');
      await steps.verifyRequest('POST /api/groups', () => steps.click('saveButton', 'Groups'));
      cleanUp(async () => { await steps.verifyAbsence('groupRow', 'Groups', { row: name }); });
      await steps.verifyPresence('groupRow', 'Groups', { row: name });
    });`,
};

test.each([
  ['', '"id": "save"', '"testid": "save"'],
  ['changed-assertion-locator', '"css": "tr"', '"css": "nothing"'],
  ['changed-expected-value', 'POST /api/groups', 'GET /api/groups'],
  ['unawaited-assertion', 'await steps.verifyAbsence', 'steps.verifyAbsence'],
  ['skipped-test', "'*.spec.ts'", "'*.smoke.ts'"],
  ['raised-timeout', "page-repository.json')", "page-repository.json', { timeout: 60_000 })"],
])('%s: in a generated suite, %s to %s', (rules, from, to) => {
  expect(verdict(GENERATED, edited(GENERATED, from, to))).toBe(rules);
});
