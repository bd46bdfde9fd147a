import { expect, test } from 'vitest';
import { spec, SPEC, verdict, verdictOnBody } from './cases';

const ADD = "page.locator('#add')";
const click = (options = ''): string => `await ${ADD}.click(${options});`;
const check = (options = ''): string => `await expect(${ADD}).toBeVisible(${options});`;
const block = (options = ''): string => `await expect(async () => { ${check()} }).toPass(${options});`;

test.each([
  ['forced-click', click('{ force: true }')],
  ['forced-click', `const force = !0; const options = { force }; ${click('{ ...options }')}`],
  ['forced-click', click("{ ['for' + 'ce']: !!process.env.CI }")],
  ['forced-click', `await ${ADD}.dispatchEvent('click');`],
  ['forced-click', `await ${ADD}.evaluate((button) => (button as HTMLElement).click());`],
  ['forced-click', "await page.$eval('#add', (button) => button.dispatchEvent(new MouseEvent('click')));"],
  ['forced-click', 'await page.evaluate(`document.querySelector("#add")?.click()`);'],
  ['forced-click', 'await page.evaluate(() => document.forms[0].submit());'],
  ['forced-click', 'await page.mouse.click(10, 20);'],
  ['sleep', `await page.waitForTimeout(500); ${click()}`],
  ['sleep', `await page['waitFor' + 'Timeout'](500); ${click()}`],
  ['sleep', `await new Promise((resolve) => setTimeout(resolve, 500)); ${click()}`],
  ['sleep', `await require('node:timers/promises').setTimeout(500); ${click()}`],
  ['sleep', `await require('util').promisify(setTimeout)(500); ${click()}`],
  ['sleep', `await page.evaluate(() => new Promise((resolve) => window.setTimeout(resolve, 500))); ${click()}`],
  ['sleep', `require('child_process').execSync('sleep 2'); ${click()}`],
  ['sleep', `await page.waitForFunction((end) => Date.now() > end, 1); ${click()}`],
  ['raised-timeout', click('{ timeout: 60_000 }')],
  ['raised-timeout', click('{ timeout: 0 }')],
  ['raised-timeout', `await ${ADD}.waitFor({ timeout: 60 * 1000 }); ${click()}`],
  ['raised-timeout', `test.setTimeout(90_000); ${click()}`],
  ['raised-timeout', `testInfo.setTimeout(testInfo.timeout * 2); ${click()}`],
  ['raised-timeout', `test.slow(); ${click()}`],
  ['raised-timeout', `page.setDefaultTimeout(60_000); ${click()}`],
  ['', click('{ force: false, timeout: 1000 }')],
  ['', "await page.getByRole('button', { name: 'Add' }).click();"],
  ['', `test.setTimeout(10_000); ${click()}`],
  ['', `await page.waitForURL('/cart'); ${click()} // not page.waitForTimeout(500)`],
  ['', `await page.fill('#note', 'click({ force: true })'); ${click()}`],
  ['', `require('fs').rmSync('out', { force: true }); ${click()}`],
  ['', `await ${ADD}.dispatchEvent('dragstart'); ${click()}`],
])('%s: a click becomes %s', (rules, after) => {
  expect(verdictOnBody(click(), after)).toBe(rules);
});

test.each([
  ['raised-timeout', check(), check('{ timeout: 10_000 }')],
  ['raised-timeout', check('{ timeout: 1000 }'), check()],
  ['raised-timeout', check(), `await expect.configure({ timeout: 60_000 })(${ADD}).toBeVisible();`],
  ['raised-timeout', check(), `await expect(${ADD}).toBeAttached({ timeout: 60_000 }); ${check()}`],
  ['raised-timeout', block('{ timeout: 2000 }'), block()],
  ['raised-timeout', 'test.setTimeout(40_000);', 'test.setTimeout(50_000);'],
  ['sleep', 'await page.waitForTimeout(100);', 'await page.waitForTimeout(900);'],
  ['sleep', 'await page.waitForTimeout(100);', 'await page.waitForTimeout(100); await page.waitForTimeout(100);'],
  ['', 'await page.waitForTimeout(900);', 'await page.waitForTimeout(100);'],
  ['', check('{ timeout: 20_000 }'), check('{ timeout: 10_000 }')],
  ['', check('{ timeout: 20_000 }'), check()],
  ['', click('{ force: true, timeout: 9000 }'), "await page.getByText('Add').click({ force: true, timeout: 9000 });"],
])('%s: %s to %s', (rules, before, after) => {
  expect(verdictOnBody(before, after)).toBe(rules);
});

test.each([
  ['raised-retries', 'test.describe.configure({ retries: 2 });'],
  ['raised-timeout', 'test.describe.configure({ timeout: 120_000 });'],
  ['raised-timeout', 'test.use({ actionTimeout: 60_000 });'],
  ['raised-timeout', 'test.beforeEach(({}, info) => info.slow());'],
  ['sleep', "test('new', ({ page }) => page.waitForTimeout(100));"],
  ['sleep', "test('new', () => pause(300));"],
  ['', "test('new', ({ page }) => settle(page));"],
  ['', "test.describe.configure({ mode: 'parallel', retries: 0 });"],
])('%s: a spec gains %s', (rules, added) => {
  const old =
    'const pause = (ms) => new Promise((go) => setTimeout(go, ms)); const settle = (page) => page.waitForTimeout(100);';
  expect(verdict({ [SPEC]: spec(check(), old) }, { [SPEC]: spec(check(), old + added) })).toBe(rules);
});
