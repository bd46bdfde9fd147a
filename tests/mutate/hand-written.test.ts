import { afterAll, beforeAll, expect, test } from 'vitest';
import * as pantry from '../apps/pantry.mjs';
import { config, HARMLESS, mutate, mutations, NO_HEADING, spec, suiteOn } from '../support/mutate';
import { scratchProject } from '../support/project';

const SUITE = `
test('shows the heading', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('heading')).toBeVisible({ timeout: 1000 });
});
test('shows the total', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('#total')).toContainText('in stock');
});
test('is red @known-defect', () => expect(1).toBe(2));`;

const MUTATIONS = [
  { id: 'noop' },
  { ...NO_HEADING, expectedCatchers: ['the heading'] },
  { ...NO_HEADING, id: 'misdirected', expectedCatchers: ['the total'] },
  HARMLESS,
  { id: 'never', css: '.absent { color: red }', appliedWhen: 'document.querySelector(".absent").offsetHeight > 0' },
  { id: 'unproven', css: 'h1 { color: red }' },
];
const VERDICTS = {
  'no-heading': 'CAUGHT',
  misdirected: 'WRONG-TEST',
  harmless: 'SURVIVED',
  never: 'VOID',
  unproven: 'UNCHECKED',
};

let app: Awaited<ReturnType<typeof pantry.start>>;
beforeAll(async () => void (app = await pantry.start()));
afterAll(() => app.close());

test.each([[[]], [['--isolate', '--concurrency', '2']]])(
  'a mutations file runs alone and gets the five verdicts %j',
  async (args) => {
    const run = await mutate(
      suiteOn(app.url, SUITE, mutations(MUTATIONS, 'export const specs = ["tests/app.spec.ts"];')),
      args,
    );
    expect(run.verdicts).toEqual(VERDICTS);
    expect(run.mutants[0]).toMatchObject({ family: 'custom', caughtBy: ['shows the heading'] });
    expect(run).toMatchObject({ code: 1, score: 33.3, leftOut: [{ title: 'is red @known-defect' }] });
  },
);

test('--only picks, --repeat asks for a majority, and --auto adds the generated ones', async () => {
  const project = suiteOn(app.url, SUITE, mutations(MUTATIONS));
  const picked = await mutate(project, ['--only', 'no-heading', '--repeat', '3']);
  expect(picked).toMatchObject({ code: 0, verdicts: { 'no-heading': 'CAUGHT' }, score: 100 });
  const { families } = await mutate(project, ['--auto', '--max-mutants', '8']);
  expect(Object.keys(families)).toEqual(['dom', 'network', 'script', 'custom']);
});

test('--calibrate checks each appliedWhen, in the signed-in session', async () => {
  const list = [
    {
      id: 'right',
      css: 'h1 { color: red }',
      appliedWhen:
        'document.body.innerText.includes("Robin") && getComputedStyle(document.querySelector("h1")).color === "rgb(255, 0, 0)"',
    },
    { id: 'always', css: 'h1 { color: red }', appliedWhen: 'true' },
    { id: 'throws', css: 'h1 { color: red }', appliedWhen: 'nothing.here' },
  ];
  const session = `storageState: { origins: [], cookies: [{ name: 'session', value: 'robin', domain: '127.0.0.1', path: '/', expires: -1, httpOnly: false, secure: false, sameSite: 'Lax' }] }`;
  for (const more of ['', 'export const startPath = "/account"; export const control = "h1";']) {
    const project = scratchProject({
      'playwright.config.ts': config(app.url, '', session),
      'tests/app.spec.ts': spec(
        `test('greets', async ({ page }) => { await page.goto('/account'); await expect(page.locator('h1')).toBeVisible(); });`,
      ),
      ...mutations(list, more),
    });
    expect(await project.achilles(['mutate', '--calibrate'])).toMatchObject({
      code: 1,
      stdout:
        'ok     right\nwrong  always: appliedWhen is true without it\nwrong  throws: appliedWhen is false with the mutant\n',
    });
  }
});

test('baseFixture applies E2E_MUTATION_* in a plain run, and a mutation run applies a mutant once', async () => {
  const project = scratchProject({
    'playwright.config.ts': `import { browserPath } from 'achilles-qa/config';\n${config(app.url, '', 'launchOptions: { executablePath: browserPath() }')}`,
    'pages.json': '{ "pages": [] }',
    'tests/app.spec.ts': `import { expect, test as base } from '@playwright/test';
      import { baseFixture } from 'achilles-qa/fixtures';
      baseFixture(base, 'pages.json')('shows the heading', async ({ page }) => {
        await page.goto('/');
        await expect(page.locator('h1')).toBeVisible({ timeout: 500 });
      });`,
    ...mutations([{ id: 'once', init: 'window.times = (window.times ?? 0) + 1', appliedWhen: 'window.times === 1' }]),
  });
  expect(await project.playwright(['test'], { E2E_MUTATION_CSS: NO_HEADING.css })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('toBeVisible'),
  });
  expect((await mutate(project, [], { E2E_MUTATION_CSS: NO_HEADING.css })).verdicts).toEqual({ once: 'SURVIVED' });
});
