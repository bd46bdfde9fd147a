import { expect, test } from 'vitest';
import { matchesUrl } from '../../src/steps/url-pattern';

test.each([
  ['/todos/:id', '/todos/7?x=1#top', true],
  ['/todos/:id', '/todos/', false],
  ['/todos/:id', '/todos/7/edit', false],
  ['/todos', '/todos/', false],
  ['/café/100%', '/caf%C3%A9/100%25', true],
  ['/?q=a b&page=:id', '/?page=2&q=a+b&sort=up', true],
  ['/?q=a', '/?q=ab', false],
  ['/?page=:id', '/', false],
  ['/?tag=b', '/?tag=a&tag=b', true],
  ['/#/todos/:id?tab=x', '/#/todos/3?a=1&tab=x', true],
  ['/#/todos?tab=x', '/?tab=x#/todos', false],
  ['/#/active', '/#/completed', false],
  ['/#', '/#/completed', false],
])('%s against %s is %s', (pattern, path, expected) => {
  expect(matchesUrl(pattern, `http://localhost${path}`)).toBe(expected);
});
