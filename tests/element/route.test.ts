import { expect, test } from 'vitest';
import { localUrl, routeOf, urlPattern } from '../../src/element/route';

const APP = 'http://localhost:3000';

test.each([
  ['/', '/', '/'],
  ['/#/', '/', '/'],
  ['/orders/42/lines/7', '/orders/:id/lines/:id', '/orders/:id/lines/:id'],
  ['/api/v2/orders', '/api/v2/orders', '/api/v2/orders'],
  ['/wiki/page-qabcdfghjk', '/wiki/:id', '/wiki/:id'],
  ['/#/orders/42?tab=lines', '/#/orders/:id', '/#/orders/:id?tab=lines'],
  ['/#charts&filter=loss', '/#charts', '/#charts&filter=loss'],
  ['/?view=items&page=2', '/', '/?view=items&page=2'],
  ['/show?order_id=42', '/show', '/show?order_id=:id'],
  ['/list?utm_source=mail&csrf=abc&_=1&q=', '/list', '/list'],
])('%s has the route %s and the pattern %s', (path, route, pattern) => {
  expect(routeOf(APP + path)).toBe(route);
  expect(urlPattern(APP + path)).toBe(pattern);
});

test('a local URL keeps all but the origin', () => {
  expect(localUrl(`${APP}/orders/42?tab=lines#total`)).toBe('/orders/42?tab=lines#total');
});
