import { chromium, type Browser, type BrowserContext, type Page } from '@playwright/test';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { browserPath } from '../../src/project/browser';
import type { ElementSource } from '../../src/repository/address';
import { Steps } from '../../src/steps/steps';
import { serve, type Served } from '../support/server';

const HTML = `<title>Shop</title>
  <input id="name" required onkeydown="if (event.key === 'Enter') out.textContent = 'Entered'">
  <input id="off" disabled><input id="box" type="checkbox">
  <select id="size"><option value="s">Small<option value="m">Medium<option value="l">Large</select>
  <button id="save" class="big blue" onmouseenter="out.textContent = 'Over'" ondblclick="out.textContent = 'Twice'">Save</button>
  <button id="ask" onclick="out.textContent = prompt('Your  name?', 'Bob')">Ask</button>
  <button id="remove" onclick="if (confirm('Sure?')) { fetch('/api/7?a=1', { method: 'DELETE' }); alert('Gone') }">Remove</button>
  <button id="break" onclick="fetch('/api/broken', { method: 'POST' })">Break</button>
  <a id="help" href="/help" target="_blank">Help</a><p id="out"></p>
  <ul><li hidden>$5</li><li>$70</li><li>$1,000</li></ul>`;

const source: ElementSource = {
  address: (name) => (name === 'prices' ? { selector: { css: 'li' }, list: true } : { selector: { id: name } }),
};
const P = 'Shop';
const soon = { timeout: 250 };

let app: Served;
let browser: Browser;
let context: BrowserContext;
let page: Page;
let steps: Steps;

beforeAll(async () => {
  app = await serve((request, response) => {
    response.writeHead(request.url === '/api/broken' ? 500 : 200, { 'content-type': 'text/html' }).end(HTML);
  });
  browser = await chromium.launch({ executablePath: browserPath() });
});
afterAll(() => Promise.all([browser.close(), app.close()]));
beforeEach(async () => {
  context = await browser.newContext();
  page = await context.newPage();
  steps = new Steps(page, source, { baseURL: app.url, timeout: 10_000 });
  await steps.navigateTo('/shop');
});
afterEach(() => context.close());

const failure = (step: Promise<unknown>): Promise<string> =>
  step.then(
    () => 'passed',
    (error: Error) => error.message,
  );

test('navigates and checks the page', async () => {
  await steps.navigateTo('/items/4?q=tea');
  await steps.verifyUrl('/items/:id?q=tea');
  await steps.backOrForward('back');
  await steps.refresh();
  await steps.verifyUrlContains('/shop');
  await steps.backOrForward('forward');
  await steps.verifyPageTitle('Shop');
  await steps.verifyPageContainsText('Help');
  expect(await failure(steps.verifyUrl('/shop', soon))).toBe(
    `The page has another URL.\nExpected: /shop\nActual: ${app.url}/items/4?q=tea`,
  );
});

test('types, ticks, chooses and clicks', async () => {
  await steps.verifyState('name', P, 'invalid');
  await steps.fill('name', P, 'A');
  await steps.typeSequentially('name', P, 'd', 0);
  await steps.pressKey('a');
  await steps.verifyInputValue('name', P, 'Ada');
  expect(await failure(steps.verifyState('name', P, 'invalid', 250))).toContain('the browser refuses the value');
  await steps.press('name', P, 'Enter');
  await steps.verifyText('out', P, 'Entered');
  await steps.clearInput('name', P);
  await steps.verifyInputValue('name', P, '');
  await steps.check('box', P);
  await steps.verifyState('box', P, 'checked');
  await steps.uncheck('box', P);
  await steps.verifyState('box', P, 'unchecked');
  await steps.hover('save', P);
  await steps.verifyText('out', P, 'Over');
  await steps.doubleClick('save', P);
  await steps.verifyTextContains('out', P, 'Twi');
  expect(await steps.selectDropdown('size', P, { label: 'Large' })).toBe('l');
  expect(await steps.selectDropdown('size', P, { index: 0 })).toBe('s');
  expect(await steps.selectDropdown('size', P, { type: 'index', index: 1, value: 'l' })).toBe('m');
});

test('checks elements', async () => {
  await steps.verifyText('save', P);
  await steps.verifyClass('save', P, 'blue');
  await steps.verifyClass('save', P, 'blu', { negated: true });
  await steps.verifyAttribute('help', P, 'href', '/help');
  await steps.verifyState('off', P, 'disabled');
  expect(await failure(steps.verifyText('out', P, undefined, undefined, soon))).toContain('toHaveText');
  expect(await failure(steps.verifyClass('save', P, 'big', { negated: true, ...soon }))).toContain('toContainClass');
});

test('checks lists', async () => {
  await steps.verifyPresence('prices', P);
  await steps.verifyAbsence('prices', P, { row: '$5' });
  await steps.verifyTextContains('prices', P, '70');
  await steps.verifyText('prices', P, '$70', { row: '70' });
  await steps.verifyCount('prices', P, { exactly: 3 });
  await steps.verifyCount('prices', P, { greaterThan: 2, lessThanOrEqual: 3 });
  await steps.verifyListOrder('prices', P, 'asc');
  const failures = await Promise.all(
    [
      steps.verifyPresence('prices', P, { row: '$5', ...soon }),
      steps.verifyAbsence('prices', P, soon),
      steps.verifyTextContains('prices', P, '77', soon),
      steps.verifyCount('prices', P, { lessThan: 3 }, { timeout: 1000 }),
      steps.verifyListOrder('prices', P, 'desc', { timeout: 1000 }),
      steps.verifyListOrder('prices', P, 'asc', { row: '$70', timeout: 1000 }),
    ].map(failure),
  );
  expect(failures).toEqual([
    expect.stringContaining('toBeVisible'),
    expect.stringContaining('toHaveCount'),
    expect.stringContaining('toContainText'),
    "locator('li') has another number of matches.\nExpected: lessThan 3\nActual: 3",
    'The list is not in descending order.\nTexts: ["$5", "$70", "$1,000"]',
    'The list needs two different texts to show an order.\nTexts: ["$70"]',
  ]);
});

test('acts on a new tab until it closes', async () => {
  const tab = await steps.switchToNewTab(() => steps.click('help', P));
  await steps.verifyUrl('/help');
  expect(steps.locator('save', P).page()).toBe(tab);
  expect(await steps.closeTab()).toBe(page);
  await (await steps.switchToNewTab(() => steps.click('help', P))).close();
  expect(steps.page).toBe(page);
  expect(await failure(steps.switchToNewTab(() => steps.click('save', P), soon))).toBe('The action opened no new tab.');
  expect(await failure(steps.closeTab())).toBe('closeTab would close the only tab.\nCall switchToNewTab first.');
});

test('answers dialogs, and dismisses one that it did not expect', async () => {
  const ask = (): Promise<void> => steps.click('ask', P);
  await steps.acceptDialog(ask, { message: 'Your name', answer: 'Ada' });
  await steps.verifyText('out', P, 'Ada');
  await steps.dismissDialog(ask);
  await steps.verifyText('out', P, '');
  await steps.acceptDialog(ask);
  await steps.verifyText('out', P, 'Bob');
  expect(await failure(steps.acceptDialog(ask, { message: 'Age' }))).toBe(
    'The dialog has other text, so it was dismissed.\nExpected to contain: "Age"\nActual: "Your  name?"',
  );
  await steps.verifyText('out', P, '');
  expect(await failure(steps.acceptDialog(() => steps.click('save', P), soon))).toBe('The action opened no dialog.');
});

test('checks requests, also around dialogs', async () => {
  const confirm = (): Promise<void> => steps.acceptDialog(() => steps.click('remove', P), { message: 'Sure' });
  await steps.verifyRequest('DELETE /api/:id', () => steps.acceptDialog(confirm, { message: 'Gone' }));
  const breakIt = (): Promise<unknown> => Promise.all([page.waitForResponse('**/broken'), steps.click('break', P)]);
  expect(await failure(steps.verifyRequest('POST /api/:id', breakIt, soon))).toBe(
    'The request POST /api/:id did not succeed.\n  POST /api/broken → 500',
  );
  expect(await failure(steps.verifyRequest('PUT /api/:id', breakIt, soon))).toBe(
    'The action caused no request PUT /api/:id. It caused:\n  POST /api/broken → 500',
  );
});

test('waits for a late save to storage, and never prints what is stored', async () => {
  const saveLater = (): Promise<unknown> => page.evaluate(() => setTimeout(() => (localStorage.token = 'kept'), 200));
  await steps.verifyStored(saveLater);
  expect(await page.evaluate(() => localStorage.token)).toBe('kept');
  const message = await failure(steps.verifyStored(() => steps.hover('save', P), soon));
  expect(message).toContain("The action changed nothing in the browser's storage.");
  expect(message).not.toContain('kept');
});

test('an action that throws leaves no listener behind', async () => {
  const listeners = (): number[] =>
    ([page, context] as unknown as NodeJS.EventEmitter[]).flatMap((emitter) =>
      ['dialog', 'request', 'response', 'page'].map((event) => emitter.listenerCount(event)),
    );
  const before = listeners();
  const fail = (): Promise<never> => Promise.reject(new Error('No'));
  const nested = steps.verifyRequest('GET /', () => steps.switchToNewTab(() => steps.acceptDialog(fail)));
  expect(await failure(nested)).toBe('No');
  expect(listeners()).toEqual(before);
});

test('its timeout bounds actions and assertions', async () => {
  const hasty = new Steps(page, source, soon);
  expect(await failure(hasty.click('missing', P))).toContain('Timeout 250ms exceeded');
  expect(await failure(hasty.verifyPresence('missing', P))).toContain('250ms');
});

test('refuses arguments that would check nothing', async () => {
  const refused = [
    steps.verifyCount('prices', P, {}),
    steps.verifyCount('prices', P, { exact: 1 } as never),
    steps.verifyState('save', P, 'shown' as never),
    steps.verifyListOrder('prices', P, 'up' as never),
    steps.selectDropdown('size', P, { type: 'random' } as never),
    steps.verifyRequest('/api', () => steps.refresh()),
  ];
  expect((await Promise.all(refused.map(failure))).map((message) => message.split('\n')[0])).toEqual([
    'verifyCount was given no bound.',
    'Unknown bound "exact".',
    'Unknown state "shown".',
    'Unknown direction "up".',
    'selectDropdown was not told which option to choose, and never picks one at random.',
    '"/api" is not a method and a path.',
  ]);
});
