import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { parseDuration } from '../../src/cli/duration';
import { scratchProject } from '../support/project';

const project = scratchProject();

test('prints its version', async () => {
  expect(await project.achilles(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test('--help loads no package but commander', async () => {
  const { code, stdout, stderr } = await project.achilles(['--help'], { NODE_DEBUG: 'module' });
  const loaded = [...stderr.matchAll(/load ".*?node_modules\/([^/]+)\//g)].map((match) => match[1]);
  expect(new Set(loaded)).toEqual(new Set(['achilles-qa', 'commander']));
  expect(stdout).toMatch(/onboard.*init.*doctor/s);
  expect(code).toBe(0);
});

test.each([
  [['doktor'], 'Did you mean doctor?'],
  [['init', 'a', 'b'], 'too many arguments'],
  [['onboard', '--no-agent', '--budget', 'soon'], 'such as 90s'],
])('%j is a usage error', async (args, message) => {
  const { code, stdout, stderr } = await project.achilles([...args, '--json']);
  expect(stderr).toContain(message);
  expect(JSON.parse(stdout).error).toEqual({ code: 'BAD_ARGUMENT', message: expect.stringContaining(message) });
  expect(code).toBe(2);
});

test('reads durations', () => {
  expect(['90s', '2m', '1m30s', '45', '1.5m'].map(parseDuration)).toEqual([90_000, 120_000, 90_000, 45_000, 90_000]);
});

test.each(['', '0', '-5', '1m30', '500ms', '1e3', '1.2.3', '999h'])('refuses the duration "%s"', (text) => {
  expect(() => parseDuration(text)).toThrow('such as 90s');
});
