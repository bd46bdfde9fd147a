import { expect, test } from 'vitest';
import type { Field } from '../../src/element/view';
import { entriesFor } from '../../src/explore/records/values';
import { uniqueLike } from '../../src/project/marker';
import { fieldElement } from '../support/elements';

const NAME = 'contact-qabcdfghjk';

/** What the best entry would type. */
function typed(label: string, field: Partial<Field> = {}, errors: string[] = [], identifies = false): string {
  const [{ value, data = {} } = { action: 'fill' }] = entriesFor(fieldElement(label, field), errors, identifies, NAME);
  const valueOf = (ref: string): string => {
    const datum = data[ref];
    return datum && 'like' in datum ? uniqueLike(datum.like) : NAME;
  };
  if (!Array.isArray(value)) return String(value);
  return value.map((piece) => (typeof piece === 'string' ? piece : valueOf(piece.ref))).join('');
}

test('the field that identifies a record gets its marked name', () => {
  expect(typed('Name', {}, [], true)).toBe(NAME);
});

test.each<[string, Partial<Field>, RegExp]>([
  ['Contact', { type: 'email' }, /^contact-qabcdfghjk@example\.com$/],
  ['E-mail', {}, /@example\.com$/],
  ['Website', {}, /^https:\/\/example\.com\//],
  ['Phone', { type: 'tel' }, /^\+?\d{10,11}$/],
  ['Price', {}, /^\d+$/],
  ['Seats', { type: 'number', min: '50', max: '59' }, /^5\d$/],
  ['Seats', { type: 'number', min: '1', max: '5' }, /^[1-5]$/],
  ['Date of birth', { type: 'date' }, /^19\d\d-\d\d-\d\d$/],
  ['Start', { type: 'date', min: '2030-01-01', max: '2030-12-31' }, /^2030-/],
  ['Code', { pattern: '[A-Z]{2}\\d{4}' }, /^[A-Z]{2}\d{4}$/],
  ['Initials', { maxLength: 3 }, /^.{1,3}$/],
  ['Story', { type: 'textarea', minLength: 60 }, /^.{60,}$/],
])('%s with %j gets %s', (label, field, value) => expect(typed(label, field)).toMatch(value));

test.each([
  ['Code must look like ABC-123.', /^[A-Z]{3}-\d{3}$/],
  ['Must be a number between 30 and 39.', /^3\d$/],
  ['Must be at least 40 characters.', /^.{40,}$/],
  ['Must be at most 5 characters.', /^.{1,5}$/],
  ['Enter a valid email address.', /@example\.com$/],
  ['Enter a valid URL.', /^https:\/\//],
])('the message "%s" teaches %s', (message, value) => expect(typed('Detail', {}, [message])).toMatch(value));

test("a select gets neither its prompt nor another test's record", () => {
  const options = [
    { label: 'Choose one', value: '' },
    { label: 'Group-qazzzzzzzz', value: '9' },
    { label: 'Editors', value: '2' },
  ].map((option) => ({ ...option, selected: false }));
  expect(entriesFor(fieldElement('Group', { type: 'select', options }), [], false, NAME)).toEqual([
    { action: 'selectDropdown', value: { label: 'Editors' } },
  ]);
});

test('a password is made afresh in each run', () => {
  expect(entriesFor(fieldElement('Password', { type: 'password' }), [], false, NAME)).toMatchObject([
    { value: [{ ref: 'password' }], data: { password: { unique: expect.any(String) } } },
  ]);
});

test('a file field is left alone', () => {
  expect(entriesFor(fieldElement('Photo', { type: 'file' }), [], false, NAME)).toEqual([]);
});
