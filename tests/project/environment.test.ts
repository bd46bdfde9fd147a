import { describe, expect, test, vi } from 'vitest';
import { appUrl, configuredUrl, credentials, loadEnvironment } from '../../src/project/environment';
import { scratchFolder } from '../support/project';

describe('loadEnvironment', () => {
  test('reads a BOM, CRLF, quotes and export, and the environment wins', () => {
    vi.stubEnv('E2E_USER', undefined).stubEnv('E2E_PASSWORD', undefined).stubEnv('E2E_BASE_URL', 'shell:1');
    const text = '\uFEFFexport E2E_USER=ann\r\nE2E_PASSWORD="a#b c"\r\nE2E_BASE_URL=file:2\r\n';
    loadEnvironment(scratchFolder({ '.env': text }).dir);
    expect(credentials()).toEqual({ user: 'ann', password: 'a#b c' });
    expect(configuredUrl()).toBe('shell:1');
  });

  test('passes over a virtual environment called .env', () => {
    expect(() => loadEnvironment(scratchFolder({ '.env/pyvenv.cfg': '' }).dir)).not.toThrow();
  });
});

test('half a login is an error, and an empty one is none', () => {
  vi.stubEnv('E2E_USER', 'ann').stubEnv('E2E_PASSWORD', '');
  expect(credentials).toThrow('E2E_USER is set, but E2E_PASSWORD is not.');
  vi.stubEnv('E2E_USER', '');
  expect(credentials()).toBeUndefined();
});

test("Playwright's variable names the app when ours does not", () => {
  vi.stubEnv('E2E_BASE_URL', '').stubEnv('PLAYWRIGHT_TEST_BASE_URL', 'localhost:1');
  expect(configuredUrl()).toBe('localhost:1');
});

describe('appUrl', () => {
  test.each([
    ['localhost:3000', 'http://localhost:3000/'],
    [' shop.localhost/admin/ ', 'http://shop.localhost/admin/'],
    ['192.0.2.1', 'http://192.0.2.1/'],
    ['[::1]:8080/#/home', 'http://[::1]:8080/#/home'],
    ['web', 'http://web/'],
    ['shop.example:8080', 'http://shop.example:8080/'],
    ['shop.example:80', 'http://shop.example/'],
    ['shop.example:443', 'https://shop.example/'],
    ['shop.example/?next=http://a:1', 'https://shop.example/?next=http://a:1'],
    ['HTTPS://localhost', 'https://localhost/'],
  ])('%s is %s', (input, href) => {
    expect(appUrl(input).href).toBe(href);
  });

  test.each(['', 'ftp://shop.example', 'file:/tmp/a.html', 'javascript:alert(1)', './index.html', 'localhost:99999'])(
    'refuses "%s"',
    (input) => {
      expect(() => appUrl(input)).toThrow(`"${input}" is not an http or https URL.`);
    },
  );

  test.each(['http://ann:hunter2@shop.example', 'ann:hunter2@localhost:1', 'http://ann:hunter2/#@shop.example'])(
    'refuses %s without showing the password',
    (input) => {
      expect(() => appUrl(input)).toThrow(
        expect.objectContaining({ code: 'BAD_ARGUMENT', message: expect.not.stringContaining('hunter2') }),
      );
    },
  );
});
