import { describe, expect, test } from 'vitest';
import { parseRepository, readRepository } from '../../src/repository/file';
import { scratchFolder } from '../support/project';

/** The first entry is on line 3. */
const withEntries = (...entries: object[]): string =>
  `{ "pages": [\n{ "name": "Cart", "elements": [\n${entries.map((entry) => JSON.stringify(entry)).join(',\n')}\n] }\n] }`;
const entry = (selector: unknown, more = {}): object => ({ elementName: 'pay', selector, ...more });
const css = { css: 'a' };

test('reads a BOM, CRLF, keys in any letter case and the keys of other tools', () => {
  const selector = { TestID: 'pay', fallback: { ROLE: 'button', name: { regex: '^pay', flags: 'i' }, exact: 'true' } };
  const pages = [
    { name: 'Cart', platform: 'web', elements: [entry(selector, { description: 'Pays' })] },
    { name: 'Cart', platform: 'android', elements: [entry({ accessibilityId: 'pay' })] },
  ];
  const text = `\uFEFF${JSON.stringify({ $schema: 'x', version: 1, pages }, null, 2).replaceAll('\n', '\r\n')}`;
  const fallback = { role: 'button', name: { regex: '^pay', flags: 'i' }, exact: true };
  expect(readRepository(scratchFolder({ 'r.json': text }).path('r.json'))).toEqual({
    version: 1,
    pages: [{ name: 'Cart', elements: [entry({ testid: 'pay', fallback })] }],
  });
});

test('a missing file is named', () => {
  const path = scratchFolder().path('none.json');
  expect(() => readRepository(path)).toThrow(`${path}: the page repository cannot be read (ENOENT).`);
});

describe('a broken file', () => {
  const pay = 'r.json:3: page "Cart", entry "pay":';
  const json = 'Correct that line or the one before it. JSON allows no comments and no trailing commas.';
  test.each([
    ['{\n"pages": []\n"x": 1 }', `r.json:3: not valid JSON: comma expected.\n${json}`],
    ['', `r.json:1: not valid JSON: value expected.\n${json}`],
    ['[]', 'r.json:1: the page repository: it holds a list.\nWrite an object there.'],
    ['{}', 'r.json:1: the page repository: "pages" is missing.\nAdd it.'],
    [
      '{ "new": 1,\n"version": 2 }',
      'r.json:2: the page repository: it has version 2, and this Achilles reads version 1.\nUpdate achilles-qa.',
    ],
    [
      withEntries(entry({})),
      `${pay} the selector has no strategy.\nGive it one of: role, label, placeholder, text, testid, id, css, xpath.`,
    ],
    [
      withEntries(entry({ css: 'a', id: 'b' })),
      `${pay} the selector has more than one strategy: id, css.\nKeep one of them.`,
    ],
    [withEntries(entry({ css: 'a', fallback: { lable: 'b' } })), `${pay} unknown key "lable".\nDid you mean "label"?`],
    [withEntries(entry({ css: 'a', CSS: 'b' })), `${pay} "css" is given twice.\nRemove one of them.`],
    [
      withEntries(entry({ css: 'a', name: 'b' })),
      `${pay} "name" only works with "role".\nUse "role", or remove "name".`,
    ],
    [
      withEntries(entry({ text: { regex: '(' } })),
      `${pay} Invalid regular expression: /(/: Unterminated group.\nCorrect "regex" or "flags".`,
    ],
    [withEntries(entry('#pay')), `${pay} "selector" holds "#pay".\nWrite an object there.`],
    [withEntries({ selector: css }), 'r.json:3: page "Cart", entry number 1: "elementName" is missing.\nAdd it.'],
    [
      withEntries(entry(css), entry(css)),
      'r.json:4: page "Cart", entry "pay": an earlier entry has the same name.\nRemove or rename one.',
    ],
    [
      '{ "pages": [{ "name": "A", "elements": [] },\n{ "name": "A", "elements": [] }] }',
      'r.json:2: page "A": an earlier page has the same name.\nMerge them, or rename one.',
    ],
    [
      withEntries(entry(css, { within: 'rwo' }), entry(css, { elementName: 'row' })),
      `${pay} "within" names "rwo", which is not on this page.\nDid you mean "row"?`,
    ],
    [
      withEntries(entry(css, { within: 'row' }), entry(css, { elementName: 'row', within: 'pay' })),
      `${pay} "within" goes in a circle: pay → row → pay.\nRemove "within" from the outermost entry.`,
    ],
  ])('is refused with its line and a remedy: %#', (text, message) => {
    expect(() => parseRepository(text, 'r.json')).toThrow(expect.objectContaining({ code: 'BAD_FILE', message }));
  });
});
