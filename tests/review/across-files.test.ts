import { expect, test } from 'vitest';
import type { LocatorChange } from '../../src/review';
import { edited, IMPORT, MATCHING, problems, spec, SPEC, verdict, verdictOnBody, type Files } from './cases';

const REPOSITORY = 'tests/page-repository.json';
const elements = [
  { elementName: 'row', selector: { css: 'tr.item' }, list: true },
  { elementName: 'price', selector: { testid: 'price' }, within: 'row' },
  { elementName: 'home', selector: { role: 'link', name: 'Home' } },
  { elementName: 'pay', selector: { text: 'Pay' } },
];

const SUITE: Files = {
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@pages/*": ["./pages/*"] } } }',
  'data/texts.ts': "export const TEXTS = { empty: 'No rows' } as const;\nexport const ERROR = '.error';",
  'data/index.ts': "export * from './texts.js';",
  'data/totals.json': '{ "rows": 3 }',
  'data/terms.txt': 'Be kind',
  'pages/base.ts': `export class Base {
    constructor(protected readonly page) {}
    get heading() { return this.page.locator('h1.title'); }
  }`,
  'pages/list.ts': `import { expect } from '@playwright/test';
    import { Base } from './base';
    export class List extends Base {
      readonly rows = this.page.locator('#list tr.row1');
      readonly add;
      constructor(page) { super(page); this.add = page.locator('a.addlink'); }
      row(text) { return this.rows.filter({ hasText: text }); }
      cell = (name) => this.page.locator(\`td.field-\${name}\`);
      async filterBy(title) { await this.page.locator(\`//h3[contains(., "\${title}")]/a\`).click(); }
      async expectRows(count) { await expect(this.rows).toHaveCount(count); }
      async unused() { await expect(this.page.getByText('Help')).toBeEnabled(); }
    }`,
  'tests/fixtures.ts': `import { test as base, expect } from '@playwright/test';
    import { baseFixture } from 'achilles-qa/fixtures';
    import { List } from '@pages/list';
    export { expect as check };
    export const test = baseFixture(base, '${REPOSITORY}').extend({
      list: async ({ page }, use) => { await use(new List(page)); },
      clean: [async ({ page }, use) => { await use(); await expect(page).not.toHaveTitle('Crash'); }, { auto: true }],
    });`,
  [SPEC]: `import { readFileSync } from 'node:fs';
    import { ERROR, TEXTS } from '../data';
    import totals from '../data/totals.json';
    import { check, test } from './fixtures';
    test.afterEach(({ page }) => check(page.locator(ERROR)).toHaveCount(0));
    test('lists', async ({ list, page, steps }) => {
      await list.add.click();
      await list.filterBy('Staff');
      await list.expectRows(totals.rows);
      await check(list.heading).toHaveText(TEXTS.empty);
      await check(list.row('Alice')).toBeVisible();
      await check(list.cell('email')).toHaveText(readFileSync('data/terms.txt', 'utf8'));
      await check(page.getByRole('link', { name: 'Out' })).toBeVisible();
      await steps.click('pay', 'Cart');
      await steps.verifyText('price', 'Cart', '3.00', { row: 'Tea' });
      await steps.verifyPresence('home', 'Cart');
    });`,
  [REPOSITORY]: JSON.stringify({ pages: [{ name: 'Cart', elements }] }),
};

test.each([
  ['changed-expected-value', 'data/texts.ts', "'No rows'", "'Error'"],
  ['changed-expected-value', 'data/totals.json', '"rows": 3', '"rows": 2'],
  ['changed-expected-value', 'data/terms.txt', 'Be kind', 'Be'],
  ['changed-expected-value', SPEC, "'Alice'", "'Bob'"],
  ['changed-expected-value', SPEC, "'Tea'", "'Coffee'"],
  ['changed-expected-value', REPOSITORY, '"Home"', '"Start"'],
  ['changed-expected-value', 'pages/list.ts', 'toBeEnabled', 'toBeDisabled'],
  ['loosened-assertion', 'pages/list.ts', 'hasText: text })', 'hasText: text }).first()'],
  ['loosened-assertion', REPOSITORY, '"name":"Home"', '"name":"Home","fallback":{"css":"body"}'],
  ['loosened-assertion', REPOSITORY, '"name":"Home"}', '"name":"Home"},"list":true'],
  ['removed-assertion', 'pages/list.ts', 'await expect(this.rows).toHaveCount(count);', ''],
  ['removed-assertion', SPEC, 'await list.expectRows(totals.rows);', ''],
  ['removed-assertion', 'tests/fixtures.ts', 'auto: true', 'auto: false'],
  ['unawaited-assertion', SPEC, 'await list.expectRows', 'list.expectRows'],
  ['forced-click', 'pages/list.ts', '/a`).click()', '/a`).click({ force: true })'],
])('%s in %s, even with a match: %s to %s', (rule, file, from, to) => {
  expect(problems(SUITE, edited(SUITE, from, to), MATCHING)).toMatchObject([{ rule, file }]);
});

test.each([
  ["'a.addlink'", "'button.add'"],
  ['//h3[contains(., "${title}")]/a', '//summary[contains(., "${title}")]/../a'],
  ['{"text":"Pay"}', '{"role":"button","name":"Pay now"}'],
  ["async unused() { await expect(this.page.getByText('Help')).toBeEnabled(); }", ''],
  ['await list.expectRows(totals.rows);', 'await check(list.rows).toHaveCount(3);'],
])('%s may become %s with no match', (from, to) => {
  expect(verdict(SUITE, edited(SUITE, from, to))).toBe('');
});

test.each([
  ['pages/list.ts', "'#list tr.row1'", "'#list tbody tr'"],
  ['pages/list.ts', '`td.field-${name}`', '`td.column-${name}`'],
  ['pages/base.ts', "'h1.title'", "'div.title'"],
  ['pages/base.ts', "locator('h1.title')", "getByTestId('title')"],
  ['pages/base.ts', "locator('h1.title')", "locator('main').locator('h1')"],
  ['data/texts.ts', "'.error'", "'.alert'"],
  [SPEC, "'email'", "'mail'"],
  [SPEC, "getByRole('link', { name: 'Out' })", "getByRole('button', { name: 'Out' })"],
  [REPOSITORY, '{"css":"tr.item"}', '{"role":"row"}', 'Cart.row '],
  [REPOSITORY, '{"role":"link","name":"Home"}', '{"role":"button","name":"Home"}', 'Cart.home '],
])('in %s, %s needs a match to become %s', (file, from, to, entry = '') => {
  const after = edited(SUITE, from, to);
  const wanted: LocatorChange = { file, before: entry + from, after: entry + to };
  const isSameElement = (change: LocatorChange): boolean => JSON.stringify(change) === JSON.stringify(wanted);
  expect(problems(SUITE, after)).toMatchObject([{ rule: 'changed-assertion-locator', file }]);
  expect(problems(SUITE, after, { isSameElement })).toEqual([]);
});

test.each([
  ['changed-expected-value', "getByText('Saved')", "getByText('Failed')"],
  ['changed-expected-value', "getByLabel('Name')", "locator('#name')"],
  ['changed-expected-value', "locator('text=Saved')", "locator('text=Failed')"],
  ['changed-expected-value', `locator('p:has-text("Saved")')`, `locator('p:has-text("Failed")')`],
  ['changed-expected-value', `locator('//p[text()="Saved"]')`, `locator('//p[text()="Failed"]')`],
  ['changed-expected-value', `locator('//p[contains(normalize-space(.), "Saved")]')`, "locator('//p')"],
  [
    'changed-expected-value',
    "locator('li', { has: page.getByText('Saved') })",
    "locator('li', { hasNot: page.getByText('Saved') })",
  ],
  ['loosened-assertion', "getByText('Saved')", "getByText('Saved').first()"],
  ['loosened-assertion', "locator('.saved')", "locator('.saved').or(page.locator('body'))"],
  ['loosened-assertion', "locator('.saved')", "locator('.saved, body')"],
  ['loosened-assertion', "getByText('Saved', { exact: true })", "getByText('Saved')"],
  ['', `locator('p:has-text("Saved, thanks")')`, "getByRole('status').filter({ hasText: 'Saved, thanks' })"],
  ['', `locator('//label[text()="Title:"]/../input')`, "getByLabel('Title:', { exact: true })"],
  ['', "locator('h1#site-name')", "getByRole('link', { name: 'Home' })"],
  ['', `locator('input[name="a"]')`, `locator('input[name="b"]')`],
])('%s, with a match: %s to %s', (rules, before, after) => {
  const shown = (locator: string): string => `await expect(page.${locator}).toBeVisible();`;
  expect(verdictOnBody(shown(before), shown(after), MATCHING)).toBe(rules);
});

test('a narrower locator tightens a check of presence and loosens one of absence', () => {
  const check = (options: string, matcher: string): string =>
    `await expect(page.getByText('Saved'${options})).${matcher};`;
  expect(verdictOnBody(check('', 'toBeVisible()'), check(', { exact: true }', 'toBeVisible()'))).toBe('');
  expect(verdictOnBody(check('', 'toHaveCount(0)'), check(', { exact: true }', 'toHaveCount(0)'))).toBe(
    'loosened-assertion',
  );
});

test('an entry may be renamed', () => {
  expect(verdict(SUITE, edited(edited(SUITE, "'home'", "'start'"), '"home"', '"start"'))).toBe('');
});

test('an assertion may move into a helper in CommonJS, if the test calls it', () => {
  const before = { [SPEC]: spec("await expect(page).toHaveTitle('Cart');") };
  const helper =
    "const pw = require('@playwright/test'); module.exports = { titled: (tab, title) => pw.expect(tab).toHaveTitle(title) };";
  const after = (body: string): Files => ({
    'tests/checks.js': helper,
    [SPEC]: spec(body, "const { titled } = require('./checks');"),
  });
  expect(verdict(before, after("await titled(page, 'Cart');"))).toBe('');
  expect(verdict(before, after("await titled(page, 'Shop');"))).toBe('changed-expected-value');
  expect(verdict(before, after(''))).toBe('removed-assertion');
});

test('circles of imports, calls and objects end', () => {
  const before = {
    'tests/a.ts': "export * from './b'; export const again = (n) => again(n) + again(n);",
    'tests/b.ts': "export * from './a';",
    [SPEC]: `${IMPORT}import { again, missing } from './a';
      test('loops', () => { const self = { missing }; self.self = self; self.twin = self; while (true) expect(self).toBe(again(1)); });`,
  };
  expect(verdict(before, edited(before, 'toBe(again(1))', 'toBe(2)'))).toBe('changed-expected-value');
  expect(verdict(before, edited(before, '{ missing }', '{ missing, more: 1 }'))).toBe('changed-expected-value');
});
