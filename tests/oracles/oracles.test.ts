import { expect, test } from 'vitest';
import type { PageElement } from '../../src/element/view';
import { findingsIn } from '../../src/oracles';
import type { Observation } from '../../src/oracles/oracle';
import { fieldElement, textElement } from '../support/elements';

function findings({ elements = [], ...seen }: Partial<Observation> & { elements?: PageElement[] }) {
  const url = 'http://localhost:3000/fees?year=2';
  const view = { url, title: 'Fees', elements, lists: [], forms: [], dialogs: [], hovers: [], storage: '' };
  return findingsIn({ view, exceptions: [], responses: [], ...seen });
}

test.each([
  [500, true, ['server-error']],
  [503, false, ['server-error']],
  [404, true, ['broken-link']],
  [410, true, ['broken-link']],
  [404, false, []],
  [401, false, []],
  [422, true, []],
  [200, true, []],
])('the status %i (of a page: %s) gives %j', (status, isPage, oracles) => {
  expect(findings({ responses: [{ method: 'GET', path: '/report', status, isPage }] })).toMatchObject(
    oracles.map((oracle) => ({ oracle, observed: `GET /report answered ${status}` })),
  );
});

test('an uncaught exception is a finding, with the place where it was seen', () => {
  expect(findings({ exceptions: ['TypeError: no title'] })).toMatchObject([
    { oracle: 'uncaught-exception', url: '/fees?year=2', observed: 'TypeError: no title' },
  ]);
});

test.each(['Total: NaN', '$NaN', 'Your total is NaN', 'Hello, undefined', 'undefined items', 'By [object Object]'])(
  '"%s" is a leaked value',
  (text) => {
    expect(findings({ elements: [textElement(text)] })).toMatchObject([{ oracle: 'leaked-value', observed: text }]);
  },
);

test('a value can leak into a field', () => {
  expect(findings({ elements: [fieldElement('Price', { value: 'NaN' })] })).toMatchObject([{ observed: 'NaN' }]);
});

test.each([
  ['a name', textElement('Nancy bakes naan in NaNoWriMo')],
  ['prose', textElement('In JavaScript a missing property is undefined, so check your input.')],
  ['a quotation', textElement('Why "undefined" shows')],
  ['code', textElement('undefined', { inCode: true })],
  ['the hidden value of a checkbox', fieldElement('Agree', { type: 'checkbox', value: 'undefined' })],
])('%s is no leaked value', (_, element) => expect(findings({ elements: [element] })).toEqual([]));
