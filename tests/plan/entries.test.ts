import { expect, test } from 'vitest';
import { Entries } from '../../src/plan/entries';
import type { Target } from '../../src/plan/plan';

const SAVE: Target = { name: 'saveButton', page: 'NotePage', selector: { role: 'button', name: 'Save' } };

test('an element that is used twice gets one entry', () => {
  const entries = new Entries({ pages: [] });
  expect([entries.namesOf(SAVE), entries.namesOf({ ...SAVE })]).toEqual(Array(2).fill(['saveButton', 'NotePage']));
  expect(entries.added).toEqual([
    { name: 'NotePage', elements: [{ elementName: 'saveButton', selector: SAVE.selector }] },
  ]);
});

test("the user's own name for an element is reused, whatever the order of its keys", () => {
  const elements = [{ elementName: 'submit', selector: { name: 'Save', role: 'button' } }];
  const entries = new Entries({ pages: [{ name: 'NotePage', elements }] });
  expect(entries.namesOf(SAVE)).toEqual(['submit', 'NotePage']);
  expect(entries.added).toEqual([]);
});

test.each([
  [{ ...SAVE.selector, within: { role: 'dialog' } }, 'dialogSaveButton'],
  [{ role: 'button', name: 'Save draft' }, 'draftSaveButton'],
  [{ ...SAVE.selector, exact: true }, 'otherSaveButton'],
])('a namesake found by %j is told apart in words, as %s', (selector, name) => {
  const elements = [{ elementName: SAVE.name, selector: SAVE.selector }];
  const entries = new Entries({ pages: [{ name: 'NotePage', elements }] });
  expect(entries.namesOf({ ...SAVE, selector })).toEqual([name, 'NotePage']);
  expect(elements).toHaveLength(1);
});

test('different elements never share a name', () => {
  const entries = new Entries({ pages: [] });
  const names = [1, 2, 3, 4, 5].map((n) => entries.namesOf({ ...SAVE, selector: { xpath: `//button[${n}]` } })[0]);
  expect(new Set(names).size).toBe(5);
});

test("a row's button refers to the entry of its row", () => {
  const entries = new Entries({ pages: [] });
  entries.namesOf({ ...SAVE, within: { name: 'noteRow', page: 'NotePage', selector: { role: 'row' }, list: true } });
  expect(entries.added[0]?.elements).toMatchObject([
    { elementName: 'noteRow', list: true },
    { elementName: 'saveButton', within: 'noteRow' },
  ]);
});

test('an element in a frame gets a page of its own', () => {
  const entries = new Entries({ pages: [] });
  entries.namesOf(SAVE);
  const [, page] = entries.namesOf({ ...SAVE, frame: { css: 'iframe' } });
  expect(page).not.toBe('NotePage');
  expect(entries.added).toContainEqual(expect.objectContaining({ name: page, frame: { css: 'iframe' } }));
});
