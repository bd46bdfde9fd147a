import { expect, test, vi } from 'vitest';
import { isStable, stablePart } from '../../src/element/stable-text';

test.each([
  ['Contact saved.', 'Contact saved.'],
  ['日本語のページ', '日本語のページ'],
  ['Saved at 10:42 pm', 'Saved at'],
  ['Last changed 2031-04-05', 'Last changed'],
  ['Updated 3 minutes ago', 'Updated'],
  ['Order #1042 was placed.', 'was placed.'],
  ['12 results', 'results'],
  ['Inbox (3)', 'Inbox'],
  ['The group “Group-qabcdfghjk” was added successfully.', 'was added successfully.'],
  ['Listening on localhost:3000', 'Listening on'],
  ['10:42', ''],
])('the stable part of "%s" is "%s"', (text, part) => expect(stablePart(text)).toBe(part));

test.each([
  ['Studio 54', true],
  ['🎉', true],
  ['Good morning', false],
  ['March 3, 2031', false],
  ['—', false],
])('"%s" is stable: %s', (text, expected) => expect(isStable(text)).toBe(expected));

test('the login is never part of it', () => {
  vi.stubEnv('E2E_USER', 'morgan');
  vi.stubEnv('E2E_PASSWORD', 'quiet-harbour');
  expect(stablePart('Signed in as Morgan')).toBe('Signed in as');
  expect(stablePart('Your password is quiet-harbour')).toBe('Your password is');
});
