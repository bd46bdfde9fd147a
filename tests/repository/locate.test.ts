import { chromium, type Browser, type Page } from '@playwright/test';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { browserPath } from '../../src/project/browser';
import type { Address, Selector } from '../../src/repository/address';
import { locate } from '../../src/repository/locate';

const HTML = `
  <h1>Shop</h1><h2>Shop news</h2><h2 hidden>Old</h2>
  <p id='1 "a" >> \\b'>odd id</p><p data-testid="it's">test id</p>
  <textarea aria-label="Name" placeholder="Ada">name</textarea>
  <textarea aria-label="Name again" placeholder="Ada again">again</textarea>
  <ul><li>Tea <b>new tea</b><i>old tea</i></li><li>Jam <i>old jam</i></li></ul>
  <iframe srcdoc="<i>old one</i>"></iframe>
  <iframe srcdoc="<b>new two</b><i>old two</i><iframe srcdoc='<i>deep</i>'></iframe>"></iframe>`;

let browser: Browser;
let page: Page;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: browserPath() });
  page = await browser.newPage();
  await page.setContent(HTML);
});
afterAll(() => browser.close());

const texts = (address: Address, row?: string): Promise<string[]> => locate(page, address, row).allTextContents();
const rows: Address = { selector: { role: 'listitem' }, list: true };
const newOrOld: Selector = { css: 'b', fallback: { css: 'i' } };

test.each<[Selector, string[]]>([
  [{ id: '1 "a" >> \\b' }, ['odd id']],
  [{ testid: "it's" }, ['test id']],
  [{ label: 'Name' }, ['name']],
  [{ placeholder: 'Ada' }, ['name']],
  [{ text: 'shop' }, ['Shop', 'Shop news']],
  [{ text: 'Shop', exact: true }, ['Shop']],
  [{ text: { regex: 'NEWS$', flags: 'i' } }, ['Shop news']],
  [{ role: 'heading', name: 'Shop', level: 2 }, ['Shop news']],
  [{ xpath: '//h2', visible: true }, ['Shop news']],
  [{ css: 'i', within: { css: 'li', hasText: 'Jam' } }, ['old jam']],
  [newOrOld, ['new tea']],
  [{ css: 'u', fallback: { css: 's', fallback: { role: 'heading', level: 1 } } }, ['Shop']],
  [{ css: 'u', fallback: { css: 'h1', fallback: { css: 'b' } } }, ['Shop']],
  [{ xpath: '/html/body/h1', fallback: { css: 'b' } }, ['Shop']],
  [{ css: 'html > body > h1', fallback: { css: 'b' } }, ['Shop']],
  [{ css: 'body h1', fallback: { css: 'b' } }, ['Shop']],
  [{ css: 'u', fallback: { xpath: '/html/body/h1' } }, ['Shop']],
  [{ css: 'u', fallback: { css: 'html h1' } }, ['Shop']],
])('%j finds %j', async (selector, expected) => {
  expect(await texts({ selector })).toEqual(expected);
});

test('each row and each frame decides on its own fallback', async () => {
  expect(await texts({ selector: newOrOld, within: rows })).toEqual(['new tea', 'old jam']);
  expect(await texts({ selector: newOrOld, frame: { css: 'iframe' }, frameIndex: 'first' })).toEqual(['old one']);
  expect(await texts({ selector: newOrOld, frame: { xpath: '//iframe' }, frameIndex: 'last' })).toEqual(['new two']);
  const inBody = { selector: newOrOld, within: { selector: { css: 'body' } } };
  expect(await texts({ ...inBody, frame: { css: 'iframe' }, frameIndex: 0 })).toEqual(['old one']);
});

test('enters nested frames', async () => {
  expect(await texts({ selector: { css: 'i' }, frame: [{ css: 'iframe + iframe' }, { css: 'iframe' }] })).toEqual([
    'deep',
  ]);
});

test('row narrows the nearest list', async () => {
  expect(await texts(rows, 'Jam')).toEqual(['Jam old jam']);
  expect(await texts({ selector: { css: 'i' }, within: rows }, 'new')).toEqual(['old tea']);
  expect(await texts({ selector: { css: 'b, i' }, list: true, within: rows }, 'new')).toEqual(['new tea']);
});

test('row needs a list and some text', () => {
  expect(() => locate(page, { selector: { css: 'i' } }, 'Jam')).toThrow('is not a list and does not lie within one');
  expect(() => locate(page, rows, ' ')).toThrow('"row" is empty');
});

test('never takes the first of several matches', async () => {
  await expect(locate(page, { selector: { css: 'u', fallback: { css: 'i' } } }).click()).rejects.toThrow('strict mode');
});
