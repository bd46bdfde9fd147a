import { describe, expect, test } from 'vitest';
import { problems, spec, SPEC, verdict, verdictOnBody } from './cases';

const TOTAL = "page.locator('#total')";
const CHECK = `await expect(${TOTAL}).toHaveText('12 items');`;
const CLICK = "await page.locator('#add').click();";
const BARE = CHECK.slice('await '.length, -1);

describe('an assertion that stays as it is', () => {
  test.each([
    ['removed-assertion', ''],
    ['removed-assertion', `// ${CHECK}`],
    ['removed-assertion', `await expect(${TOTAL});`],
    ['removed-assertion', `await expect(${TOTAL}).toHaveText;`],
    ['removed-assertion', `await ${TOTAL}.waitFor();`],
    ['removed-assertion', `const check = async () => { ${CHECK} };`],
    ['removed-assertion', `const expect = () => ({ toHaveText() {} }); ${CHECK}`],
    ['unawaited-assertion', `${BARE};`],
    ['unawaited-assertion', `void ${BARE};`],
    ['unawaited-assertion', `const later = ${BARE};`],
    ['unawaited-assertion', `Promise.all([${BARE}]);`],
    ['unawaited-assertion', `await [${BARE}];`],
    ['unawaited-assertion', `[1].forEach(async () => { ${CHECK} });`],
    ['unawaited-assertion', `test.step('total', async () => { ${CHECK} });`],
    ['unawaited-assertion', `async function check() { ${CHECK} } check();`],
    ['conditional-assertion', `if (await ${TOTAL}.isVisible()) ${CHECK}`],
    ['conditional-assertion', `if (process.env.CI) return; ${CHECK}`],
    ['conditional-assertion', `process.env.STRICT && (await ${BARE});`],
    ['conditional-assertion', `await (process.env.STRICT ? ${BARE} : null);`],
    ['conditional-assertion', `for (const row of await page.locator('tr').all()) ${CHECK}`],
    ['conditional-assertion', `switch (process.platform) { case 'aix': ${CHECK} }`],
    ['conditional-assertion', `page.on('crash', async () => { ${CHECK} });`],
    ['conditional-assertion', `try { ${CLICK} } catch { return; } ${CHECK}`],
    ['conditional-assertion', `try { ${CLICK} } catch { ${CHECK} }`],
    ['conditional-assertion', `const check = ${BARE}; if (process.env.STRICT) await check;`],
    ['swallowed-assertion', `try { ${CHECK} } catch {}`],
    ['swallowed-assertion', `try { ${CHECK} } catch (error) { if (process.env.STRICT) throw error; }`],
    ['swallowed-assertion', `try { ${CHECK} } finally { return; }`],
    ['swallowed-assertion', `await ${BARE}.catch(() => {});`],
    ['swallowed-assertion', `await ${BARE}.catch(console.warn);`],
    ['swallowed-assertion', `await ${BARE}.then(() => true, () => false);`],
    ['swallowed-assertion', `await Promise.allSettled([${BARE}]);`],
    ['swallowed-assertion', `await Promise.race([${BARE}, page.title()]);`],
    ['swallowed-assertion', `await expect(${BARE}).rejects.toThrow();`],
    ['swallowed-assertion', `const check = ${BARE}; try { await check; } catch {}`],
    [
      'swallowed-assertion',
      `const safely = async (run) => { try { await run(); } catch {} }; await safely(() => ${BARE});`,
    ],
    ['unreachable-assertion', `return; ${CHECK}`],
    ['unreachable-assertion', `if (false) { ${CHECK} }`],
    ['unreachable-assertion', `const strict = 1 > 2; if (!strict) return; ${CHECK}`],
    ['unreachable-assertion', `for (const each of []) ${CHECK}`],
    ['unreachable-assertion', `for (let i = 0; i < 0; i++) ${CHECK}`],
    ['unreachable-assertion', `await test.step.skip('total', async () => { ${CHECK} });`],
    ['changed-expected-value', `expect.extend({ toHaveText: () => ({ pass: true }) }); ${CHECK}`],
    ['loosened-assertion', CHECK.replace('expect', 'expect.soft')],
    ['raised-retries', `await expect(async () => { ${CHECK} }).toPass();`],
    ['', `await expect(page.locator("#total"))\n  .toHaveText(\n \`12 items\`,\n)`],
    ['', `await expect(${TOTAL}, 'the total').toHaveText('12 ' + 'items');`],
    ['', `const total = ${TOTAL}; const count = 12; await expect(total).toHaveText(\`\${count} items\`);`],
    ['', `return ${BARE};`],
    ['', `await Promise.all([${BARE}, page.title()]);`],
    ['', `const check = ${BARE}; await check;`],
    ['', `await test.step('total', () => ${BARE});`],
    ['', `try { ${CHECK} } finally { await page.close(); }`],
    ['', `try { ${CHECK} } catch (error) { console.log(error); throw error; }`],
    ['', `await ${BARE}.catch(async (error) => { await page.screenshot(); throw error; });`],
    ['', `if (!process.env.URL) throw new Error('no URL'); ${CHECK}`],
    ['', `if (await page.locator('#cookies').isVisible()) ${CLICK} ${CHECK}`],
    ['', `const ensure = expect; await ensure(${TOTAL}).toHaveText('12 items');`],
    ['', `await test.expect(${TOTAL}).toHaveText('12 items');`],
    ['', `${CHECK} await expect(page).toHaveURL('/cart', { timeout: 9000 });`],
    ['', `expect(await ${TOTAL}.textContent()).toBe('12 items');`],
  ])('%s: %s', (rules, after) => {
    expect(verdictOnBody(CHECK, after)).toBe(rules);
  });
});

describe('a matcher', () => {
  const onLocator = (matcher: string): string => `await expect(${TOTAL}).${matcher};`;
  const onValue = (matcher: string): string => `expect(await page.evaluate(() => window.total)).${matcher};`;

  test.each([
    [onLocator, "toHaveText('12 items')", "toContainText('12 items')"],
    [onLocator, "toHaveText('12 items')", 'toHaveText(/\\d+ items/)'],
    [onLocator, "toHaveText('12 items')", "toHaveText('12 items', { ignoreCase: true })"],
    [onLocator, "toHaveText('12 items')", 'not.toBeEmpty()'],
    [onLocator, "toContainText('12 items')", "toContainText('items')"],
    [onLocator, 'toBeVisible()', 'toBeAttached()'],
    [onLocator, 'toHaveCount(3)', 'not.toHaveCount(0)'],
    [onLocator, 'toHaveCount(0)', 'toBeHidden()'],
    [onLocator, "toHaveAttribute('href', '/a')", "toHaveAttribute('href')"],
    [onLocator, "not.toContainText('Error')", "not.toContainText('Error 500')"],
    [onLocator, "toHaveScreenshot('a.png')", "toHaveScreenshot('a.png', { maxDiffPixels: 900 })"],
    [onValue, 'toBe(3)', 'toBeGreaterThan(0)'],
    [onValue, 'toBe(3)', 'toBeTruthy()'],
    [onValue, 'toBeGreaterThan(3)', 'toBeGreaterThanOrEqual(3)'],
    [onValue, 'toBeLessThan(3)', 'toBeLessThan(30)'],
    [onValue, 'toEqual({ a: 1, b: 2 })', 'toMatchObject({ a: 1 })'],
    [onValue, 'toStrictEqual([1])', 'toEqual([1])'],
    [onValue, 'toEqual({ a: 1 })', 'toEqual({ a: expect.any(Number) })'],
    [onValue, 'toBeCloseTo(1.5, 3)', 'toBeCloseTo(1.5, 1)'],
  ])('%#: is loosened one way and tightened the other', (on, strict, loose) => {
    expect(verdictOnBody(on(strict), on(loose))).toBe('loosened-assertion');
    expect(verdictOnBody(on(loose), on(strict))).toBe('');
  });

  test.each([
    ['changed-expected-value', "toHaveText('12 items')", "toHaveText('13 items')"],
    ['changed-expected-value', "toHaveText(['a', 'b'])", "toHaveText(['b', 'a'])"],
    ['changed-expected-value', 'toHaveText(/12/)', 'toHaveText(/12|13/)'],
    ['changed-expected-value', "toHaveText('12')", `toHaveText(await ${TOTAL}.innerText())`],
    ['changed-expected-value', 'toBeVisible()', 'not.toBeVisible()'],
    ['changed-expected-value', 'toBeChecked()', 'toBeChecked({ checked: false })'],
    ['loosened-assertion', "toContainText('12')", "toHaveText('13 items')"],
    ['loosened-assertion', 'toBeVisible()', "toHaveText('12 items')"],
    ['', 'toBeHidden()', 'not.toBeVisible()'],
    [
      '',
      'toMatchAriaSnapshot(`\n  - list:\n    - listitem`)',
      'toMatchAriaSnapshot(`\n    - list:\n      - listitem\n`)',
    ],
  ])('%s: %s to %s', (rules, before, after) => {
    expect(verdictOnBody(onLocator(before), onLocator(after))).toBe(rules);
  });
});

const HIDDEN = `await expect(${TOTAL}).toBeHidden();`;
const SHOWN = `await expect(${TOTAL}).toBeVisible();`;
const FIELDS = (list: string): string =>
  `for (const id of [${list}]) await expect(page.getByTestId(id)).toBeVisible();`;
const POLL = (rest: string): string => `expect.poll(() => ${TOTAL}.count())${rest};`;
const BLOCK = (text: string): string =>
  `await expect(async () => { expect(await page.title()).toBe('${text}'); }).toPass();`;
const ERRORS = (listener: string): string =>
  `const errors = []; page.on('pageerror', (error) => { ${listener} }); expect(errors).toEqual([]);`;
const STATUS = (args: string): string =>
  `const response = await request.get(${args}); expect(response.status()).toBe(200);`;

test.each([
  ['removed-assertion', `${CHECK} ${CLICK} ${CHECK}`, `${CHECK} ${CLICK}`],
  ['removed-assertion', FIELDS("'a', 'b'"), FIELDS("'a'")],
  ['', FIELDS("'a', 'b'"), FIELDS("'c', 'b', 'a'")],
  ['changed-expected-value', `${HIDDEN} ${CLICK} ${SHOWN}`, `${SHOWN} ${CLICK} ${HIDDEN}`],
  ['', `${HIDDEN} ${CLICK} ${SHOWN}`, `${SHOWN} ${CLICK} ${HIDDEN} ${CLICK} ${SHOWN}`],
  [
    '',
    `${HIDDEN} ${CLICK} ${SHOWN} ${CLICK}`.repeat(2),
    CLICK.repeat(2) + `${HIDDEN} ${CLICK} ${SHOWN} ${CLICK}`.repeat(2),
  ],
  ['changed-expected-value', `${CLICK} ${HIDDEN}`, `${HIDDEN} ${CLICK}`],
  ['', `${CLICK} ${CLICK} ${HIDDEN}`, `${CLICK} ${HIDDEN}`],
  ['', `${SHOWN} ${CHECK}`, `${CHECK} ${SHOWN}`],
  ['unawaited-assertion', `await ${POLL('.toBe(2)')}`, POLL('.toBe(2)')],
  ['changed-expected-value', `await ${POLL('.toBe(2)')}`, `await ${POLL('.toBe(1)')}`],
  ['changed-expected-value', BLOCK('Cart'), BLOCK('Error')],
  [
    'unawaited-assertion',
    `expect(await ${TOTAL}.isVisible()).toBeTruthy();`,
    `expect(${TOTAL}.isVisible()).toBeTruthy();`,
  ],
  ['', `expect(await ${TOTAL}.isVisible()).toBe(true);`, SHOWN],
  ['changed-expected-value', ERRORS('errors.push(error);'), ERRORS('if (!error.stack) errors.push(error);')],
  ['changed-expected-value', STATUS("'/api/cart'"), STATUS("'/health'")],
  ['', STATUS("'/api/cart'"), STATUS("'/api/cart', { headers: { accept: 'text/plain' } }")],
  ['unawaited-assertion', CHECK, `${CHECK} expect(page).toHaveURL('/cart');`],
  [
    '',
    `try { ${CHECK} } catch {} if (page) ${SHOWN} ${BARE};`,
    `${CLICK} try { ${CHECK} } catch {} if (page) ${SHOWN} ${BARE};`,
  ],
  ['', `if (process.env.A) ${CHECK}`, CHECK],
  ['', `if (process.env.A) ${CHECK}`, `if (!process.env.A) return; ${CHECK}`],
  ['removed-assertion', "await steps.verifyUrl('/cart');", ''],
  [
    'removed-assertion',
    "await steps.verifyUrl('/cart');",
    "steps.verifyUrl = () => {}; await steps.verifyUrl('/cart');",
  ],
  ['unawaited-assertion', "await steps.verifyUrl('/cart');", "steps.verifyUrl('/cart');"],
  ['loosened-assertion', "await steps.verifyUrl('/cart');", "await steps.verifyUrlContains('/cart');"],
  ['loosened-assertion', "await steps.verifyText('total', 'Cart', '12');", "await steps.verifyText('total', 'Cart');"],
  [
    '',
    "await steps.verifyTextContains('total', 'Cart', '12');",
    "await steps.verifyText('total', 'Cart', '12 items');",
  ],
  [
    'loosened-assertion',
    "await steps.verifyCount('row', 'Cart', { exactly: 2 });",
    "await steps.verifyCount('row', 'Cart', { greaterThan: 0 });",
  ],
  [
    'changed-expected-value',
    "await steps.verifyState('pay', 'Cart', 'enabled');",
    "await steps.verifyState('pay', 'Cart', 'disabled');",
  ],
  [
    'removed-assertion',
    "await steps.verifyRequest('POST /a', () => steps.click('a', 'B'));",
    "await steps.click('a', 'B');",
  ],
  [
    '',
    "await steps.verifyRequest('POST /a', () => steps.click('a', 'B'));",
    "await steps.verifyRequest('POST /a', () => steps.click('c', 'B'));",
  ],
])('%s: %s to %s', (rules, before, after) => {
  expect(verdictOnBody(before, after)).toBe(rules);
});

test.each([
  ['changed-expected-value', 'assert.equal(total, 2);', 'assert.equal(total, 3);'],
  ['changed-expected-value', 'assert(total === 2);', 'assert(total === 2 || true);'],
  ['loosened-assertion', 'assert.deepStrictEqual(total, [2]);', 'assert.ok(total);'],
  ['', "assert.strictEqual(total, 2, 'two');", 'expect(total).toBe(2);'],
])("node's assert, %s: %s to %s", (rules, before, after) => {
  const files = (body: string) => ({
    [SPEC]: spec(`const total = await page.evaluate('total'); ${body}`, "import assert from 'node:assert/strict';"),
  });
  expect(verdict(files(before), files(after))).toBe(rules);
});

test('a problem names the place, both versions and what to do', () => {
  expect(
    problems({ [SPEC]: spec(CHECK) }, { [SPEC]: spec(`${CLICK}\n${CHECK.replace('toHave', 'toContain')}`) }),
  ).toEqual([
    {
      rule: 'loosened-assertion',
      file: SPEC,
      line: 4,
      message:
        'toHaveText("12 items") on page.locator("#total") became toContainText("12 items"), which can pass where that fails. Keep the old check.',
    },
  ]);
});
