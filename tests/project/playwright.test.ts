import { expect, test } from 'vitest';
import { playwrightCli } from '../../src/project/playwright';
import { scratchFolder } from '../support/project';

const withVersion = (version: string) =>
  scratchFolder({ 'node_modules/@playwright/test/package.json': JSON.stringify({ version }) });

test.each(['1.66.0', '1.100.0-alpha-1', '2.0.0'])("uses the project's own Playwright %s", (version) => {
  const folder = withVersion(version);
  expect(playwrightCli(folder.dir)).toBe(folder.path('node_modules/@playwright/test/cli.js'));
});

test('names an old or missing Playwright', () => {
  expect(() => playwrightCli(withVersion('1.9.0').dir)).toThrow('is 1.9.0, and Achilles needs 1.66 or newer');
  expect(() => playwrightCli(scratchFolder().dir)).toThrow('npm i -D @playwright/test');
});
