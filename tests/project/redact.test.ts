import { expect, test, vi } from 'vitest';
import { loadEnvironment } from '../../src/project/environment';
import { redact } from '../../src/project/redact';
import { scratchFolder } from '../support/project';

test('hides the password as typed, in a URL, in a form and in JSON', () => {
  const password = 'p@ss "w(o)rd\\';
  vi.stubEnv('E2E_PASSWORD', password);
  const text = [password, encodeURIComponent(password), new URLSearchParams({ p: password }), JSON.stringify(password)];
  expect(redact(text.join(' | '))).toBe('[redacted] | [redacted] | p=[redacted] | "[redacted]"');
});

test('hides only the secret-looking values of .env', () => {
  const variables = {
    SHOP_API_KEY: 'key-12345',
    SHOP_DATABASE: 'postgres://ann:hunter2@db/shop',
    SHOP_NAME: 'Corner',
    SHOP_USE_TOKEN: 'true',
    PASSWORD_RESET_PATH: '/reset',
  };
  for (const name of Object.keys(variables)) vi.stubEnv(name, undefined);
  const lines = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  loadEnvironment(scratchFolder({ '.env': lines.join('\n') }).dir);
  expect(redact(Object.values(variables).join(' '))).toBe('[redacted] [redacted] Corner true /reset');
});

test.each(['admin', 'min'])('leaves the password "%s" of admin, since the gaps would spell it', (password) => {
  vi.stubEnv('E2E_USER', 'admin').stubEnv('E2E_PASSWORD', password);
  expect(redact('/admin/users')).toBe('/admin/users');
});

test('redacting twice changes nothing', () => {
  vi.stubEnv('E2E_PASSWORD', 'dact');
  expect(redact(redact('a dact b'))).toBe('a [redacted] b');
});
