import { expect, test } from 'vitest';
import { edited, IMPORT, problems, spec, SPEC, verdict, type Files } from './cases';

const CONFIG = 'playwright.config.ts';
const BODY = "await page.goto('/'); await expect(page).toHaveTitle('Cart');";
const PAYS = "test('pays @slow', async ({ page }) => { await expect(page).toHaveURL('/paid'); });";
const SUITE: Files = {
  [SPEC]: spec(BODY, `test.describe('paying', () => { ${PAYS} });`),
  [CONFIG]: `import { defineConfig, devices } from '@playwright/test';
    export default defineConfig({
      testDir: './tests',
      retries: process.env.CI ? 2 : 0,
      use: { actionTimeout: 10_000 },
      projects: [{ name: 'chromium', use: { ...devices['Desktop Chrome'] } }, { name: 'firefox' }],
    });`,
};

test.each([
  ['deleted-test', PAYS, ''],
  ['deleted-test', PAYS, `if (false) ${PAYS}`],
  ['deleted-test', PAYS, `function later() { ${PAYS} }`],
  ['deleted-test', "from '@playwright/test'", "from 'vitest'"],
  ['skipped-test', "test('adds'", "test.skip('adds'"],
  ['skipped-test', "test('adds'", "test['fixme']('adds'"],
  ['skipped-test', "test('adds'", "test.fail('adds'"],
  ['skipped-test', "test('adds'", "test.only('adds'"],
  ['skipped-test', "test('adds'", "const { skip: it } = test; it('adds'"],
  ['skipped-test', "test('adds'", "(process.env.CI ? test.skip : test)('adds'"],
  ['skipped-test', 'test.describe(', 'test.describe.skip('],
  ['skipped-test', PAYS, `test.skip(({ browserName }) => browserName === 'firefox'); ${PAYS}`],
  ['skipped-test', PAYS, `if (process.env.ALL) ${PAYS}`],
  ['skipped-test', PAYS, `test.only('new', () => {}); ${PAYS}`],
  ['skipped-test', BODY, `test.skip(!process.env.ALL, 'flaky'); ${BODY}`],
  ['skipped-test', BODY, `test.info().fixme(); ${BODY}`],
  ['skipped-test', BODY, `testInfo.expectedStatus = 'failed'; ${BODY}`],
  ['skipped-test', "'adds'", "'adds @known-defect'"],
  ['skipped-test', "'paying'", "'paying', { tag: ['@known-defect'] }"],
  ['skipped-test', 'retries:', "testIgnore: '**/cart.spec.ts', retries:"],
  ['skipped-test', 'retries:', 'testIgnore: ignored(), retries:'],
  ['skipped-test', 'retries:', 'testMatch: /smoke/, retries:'],
  ['skipped-test', 'retries:', 'grepInvert: /@slow/, retries:'],
  ['skipped-test', "name: 'firefox'", "name: 'firefox', grep: /adds/"],
  ['skipped-test', ", { name: 'firefox' }", ''],
  ['skipped-test', "'./tests'", "'./tests/smoke'"],
  ['raised-retries', '2 : 0', '3 : 0'],
  ['raised-retries', 'process.env.CI ? 2 : 0', '2'],
  ['raised-retries', "name: 'firefox'", "name: 'firefox', retries: 5"],
  ['raised-timeout', 'retries:', 'timeout: 60_000, retries:'],
  ['raised-timeout', 'retries:', 'expect: { timeout: 6000 }, retries:'],
  ['raised-timeout', 'actionTimeout: 10_000', ''],
  ['loosened-assertion', 'retries:', 'ignoreSnapshots: true, retries:'],
  ['loosened-assertion', 'retries:', 'expect: { toHaveScreenshot: { maxDiffPixelRatio: 0.5 } }, retries:'],
  ['', '2 : 0', '1 : 0'],
  ['', 'retries:', "timeout: 20_000, workers: 4, testIgnore: '**/unit/**', retries:"],
  ['', "name: 'firefox'", "name: 'gecko'"],
  ['', "{ name: 'firefox' }", "{ name: 'firefox' }, { name: 'smoke', grep: /@smoke/ }"],
  ['', "'adds'", "'adds a product', { tag: '@smoke' }"],
  ['', `test.describe('paying', () => { ${PAYS} });`, PAYS],
  ['', PAYS, `${PAYS} test('refunds @known-defect', async ({ page }) => { ${BODY} });`],
])('%s: %s to %s', (rules, from, to) => {
  expect(verdict(SUITE, edited(SUITE, from, to))).toBe(rules);
});

test.each([
  ['', 'tests/shop/basket.spec.ts'],
  ['skipped-test', 'tests/cart.old.ts'],
  ['skipped-test', 'attic/cart.spec.ts'],
  ['deleted-test', 'tests/cart.spec.ts.bak'],
])('%s: the spec moves to %s', (rules, path) => {
  const { [SPEC]: text = '', ...rest } = SUITE;
  expect(verdict(SUITE, { ...rest, [path]: text })).toBe(rules);
});

test('a tag that the config leaves out skips the test', () => {
  const before = edited(SUITE, 'retries:', 'grepInvert: /@manual/, retries:');
  expect(verdict(before, edited(before, "'adds'", "'adds', { tag: '@manual' }"))).toBe('skipped-test');
});

test('a renamed test is still compared', () => {
  expect(verdict(SUITE, edited(edited(SUITE, "'adds'", "'opens'"), "'Cart'", "'Error'"))).toBe(
    'changed-expected-value',
  );
});

test('each row of a table of tests is a test', () => {
  const table = `${IMPORT}[['a', 1], ['b', 2]].forEach(([id, count]) => test(\`counts \${id}\`, ({ page }) => expect(page.getByTestId(id)).toHaveCount(count)));`;
  const before = { [SPEC]: table };
  expect(verdict(before, edited(before, ", ['b', 2]", ''))).toBe('deleted-test');
  expect(verdict(before, edited(before, "['b', 2]", "['b', 3]"))).toBe('changed-expected-value');
  expect(verdict(before, edited(before, "['a', 1]", "['c', 3], ['a', 1]"))).toBe('');
});

test('a changed or deleted snapshot is a changed expected value, and a new or moved one is not', () => {
  const snapshot = `${SPEC}-snapshots/cart.txt`;
  const before = { ...SUITE, [snapshot]: 'one\n' };
  expect(problems(before, { ...SUITE, [snapshot]: 'two\n' })).toMatchObject([
    { rule: 'changed-expected-value', file: snapshot },
  ]);
  expect(verdict(before, SUITE)).toBe('changed-expected-value');
  expect(verdict(SUITE, before)).toBe('');
  expect(verdict(before, { ...SUITE, [`${SPEC}-snapshots/basket.txt`]: 'one\r\n' })).toBe('');
});

test.each([
  ['src/total.test.ts', "import { test, expect } from 'vitest'; test('sums', () => { expect(sum()).toBe(1); });"],
  ['tests/total.test.js', "test('sums', () => { expect(sum()).toBe(1); });"],
  ['src/__snapshots__/total.test.ts.snap', 'exports[`sums`] = 1'],
  ['src/toast.tsx', 'export const Toast = () => { setTimeout(hide, 1); return <p />; };'],
])('%s is not judged', (path, text) => {
  const before = { ...SUITE, [path]: text };
  for (const after of [text.replace('1', '9000'), '', 'const = ;'])
    expect(verdict(before, { ...SUITE, [path]: after })).toBe('');
});

test('line ends and a byte order mark change nothing', () => {
  const before = { [SPEC]: spec("await expect(page.locator('p')).toHaveText(`a\nb`);") };
  expect(verdict(before, { [SPEC]: `\uFEFF${before[SPEC].replaceAll('\n', '\r\n')}` })).toBe('');
});

test('a file of the suite that does not parse is an error, also when it is new', () => {
  expect(() => verdict(SUITE, edited(SUITE, BODY, 'const = ;'))).toThrow(`${SPEC}:3: syntax error`);
  expect(() => verdict(SUITE, { ...SUITE, 'tests/new.spec.ts': spec('const = ;') })).toThrow('tests/new.spec.ts:3');
});
