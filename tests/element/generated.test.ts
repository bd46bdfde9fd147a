import { expect, test } from 'vitest';
import { isGeneratedName, isId } from '../../src/element/generated';

test.each([
  '7',
  '3f2504e0-4f89-11d3-9a0c-0305e82c3301',
  '507f1f77bcf86cd799439011',
  '01ARZ3NDEKTSV4RRFFQ69G5FAV',
  'ORD-10042',
  'cus_N4fK9x2Lq8',
])('%s is an id', (token) => expect(isId(token)).toBe(true));

test.each(['', 'new', 'v2', 'oauth2', 'defaced', 'userSettings', 'amber-brass-bell', 'index.html', '日本語'])(
  '"%s" is no id',
  (token) => expect(isId(token)).toBe(false),
);

test.each([
  ['css-1x2y3z', true],
  [':r1:', true],
  ['ember123', true],
  ['Button_root__a1B2c', true],
  ['search-form', false],
  ['id_username', false],
])('the name %s is generated: %s', (name, expected) => expect(isGeneratedName(name)).toBe(expected));
