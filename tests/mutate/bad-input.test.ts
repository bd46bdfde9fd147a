import { afterAll, beforeAll, expect, test } from 'vitest';
import * as pantry from '../apps/pantry.mjs';
import { config, HARMLESS, mutations, spec, suiteOn } from '../support/mutate';
import { serve } from '../support/server';

const SUITE = `test('shows the heading', async ({ page }) => { await page.goto('/account'); await expect(page.locator('h1')).toBeVisible(); });`;
const FILE = '.achilles/mutations.mjs';

let app: Awaited<ReturnType<typeof pantry.start>>;
beforeAll(async () => void (app = await pantry.start()));
afterAll(() => app.close());

test.each<[string, string[], Record<string, string>, string]>([
  [
    'a mistyped id',
    ['--only', 'harmles'],
    mutations([HARMLESS]),
    'no mutant has the id "harmles".\nThe nearest is "harmless".',
  ],
  [
    'a mistyped generated id',
    ['--only', 'wrong-text-0'],
    {},
    'no mutant has the id "wrong-text-0".\nThe nearest is "wrong-text-',
  ],
  [
    'a mistyped spec',
    [],
    mutations([{ ...HARMLESS, specs: ['tests/ap.spec.ts'] }]),
    'the spec "tests/ap.spec.ts" matches no test.\nThe nearest file is tests/app.spec.ts.',
  ],
  [
    'a mistyped catcher',
    [],
    mutations([{ ...HARMLESS, expectedCatchers: 'shows the haeding' }]),
    'The nearest is "shows the heading".',
  ],
  ['a mistyped key', [], mutations([{ id: 'a', css: 'b {}', appliedwhen: 'true' }]), 'The nearest is "appliedWhen".'],
  ['an id used twice', [], mutations([HARMLESS, HARMLESS]), 'two mutations have the id "harmless"'],
  [
    'an init that does not parse',
    [],
    mutations([{ id: 'a', init: 'if (' }]),
    'the init of "a" is not valid JavaScript',
  ],
  ['a file that does not parse', [], { [FILE]: '\nexport const mutations = [{ id }}];' }, `${FILE}:2: `],
  ['a file with no mutations', [], { [FILE]: 'export const mutants = [];' }, 'it must export a list named "mutations"'],
  ['a missing file', ['--config', 'none.mjs'], {}, 'none.mjs: there is no such file.'],
  ['a filter that matches nothing', ['nothing'], {}, 'The suite has no test to run.'],
  ['an empty suite', [], { 'tests/app.spec.ts': '' }, 'The suite has no test to run.'],
  [
    'a spec that does not load',
    [],
    { 'tests/app.spec.ts': 'throw new Error("No such page object")' },
    'No such page object',
  ],
  [
    'a config that does not load',
    [],
    { 'playwright.config.ts': 'throw new Error("No such setting")' },
    'No such setting',
  ],
  [
    'a suite that is all red',
    [],
    { 'tests/app.spec.ts': spec(`test('a', () => expect(1).toBe(2));`) },
    'No test passes',
  ],
  [
    'a worker that dies',
    [],
    { 'tests/app.spec.ts': spec(`test('a', () => void process.kill(process.pid, 'SIGKILL'));`) },
    'Playwright gave no result for "a"',
  ],
  [
    'a failing reset',
    [],
    {
      ...mutations([HARMLESS]),
      'achilles.config.json': '{ "reset": ["node", "-e", "process.exit(1)"] }',
      'tests/app.spec.ts': spec(`test('a', async ({ request }) => void (await request.post('/api/reset')));`),
    },
    'The reset command failed.',
  ],
  ['a fraction as the score', ['--min-score', '0.8'], {}, 'Give a percentage from 1 to 100'],
  ['a shard past the last', ['--shard', '3/2'], {}, 'such as 2/4'],
  ['a missing shard', ['--merge', 'tests'], {}, 'No shard was found.'],
])('%s is exit 2', async (_, args, files, message) => {
  const { code, stdout, stderr } = await suiteOn(app.url, SUITE, files).achilles(['mutate', ...args]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
});

test.each([
  ['a test', ''],
  ['the setup project', `projects: [{ name: 'setup' }, { name: 'app', dependencies: ['setup'] }]`],
])('an app that is down for %s is exit 2', async (_, more) => {
  const gone = await serve(() => undefined);
  await gone.close();
  const { code, stdout } = await suiteOn(gone.url, SUITE, { 'playwright.config.ts': config(gone.url, more) }).achilles([
    'mutate',
    '--json',
  ]);
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 2, error: { code: 'APP_UNREACHABLE' } });
});
