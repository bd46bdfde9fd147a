import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import Ajv from 'ajv';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { browserPath } from '../../src/project/browser';
import * as pantry from '../apps/pantry.mjs';
import { mutate, suiteOn, type Mutated } from '../support/mutate';
import type { ScratchProject } from '../support/project';

const SUITE = `
test('lists the jars', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('#jars .name')).toHaveText(['Lentils', 'Rice', 'Oats']);
  await expect(page.getByText('10 in stock', { exact: true })).toBeVisible();
});
test('opens the help <b>', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Help' }).click({ force: true });
  await expect(page.locator('body')).toBeAttached();
});
test('only looks', async ({ page }) => {
  await page.goto('/orders');
});
test('orders an item', async ({ page }) => {
  await page.goto('/orders');
  await page.getByLabel('Item').fill('Salt ' + Date.now());
  await page.getByRole('button', { name: 'Order' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await expect(page.locator('#orders td').first()).toHaveText('Flour');
});
test('greets', async ({ page }) => {
  await page.route('**/*', (route) => route.continue());
  await page.goto('/greeting');
  await page.click('button');
  await expect(page.locator('p')).toHaveText('Hello');
});
test('is broken @known-defect', async ({ page }) => {
  await page.goto('/');
  expect(await page.title()).toBe('Larder');
});`;

let app: Awaited<ReturnType<typeof pantry.start>>;
let project: ScratchProject;
let run: Mutated;

beforeAll(async () => {
  app = await pantry.start();
  project = suiteOn(app.url, SUITE);
  run = await mutate(project);
});
afterAll(() => app.close());

test.each([
  ['dead-control', 'Clicking the "Order" button does nothing.', 'CAUGHT'],
  ['dead-control', 'Clicking the "Help" button does nothing.', 'SURVIVED'],
  ['overlay', 'overlay covers the "Order" button', 'CAUGHT'],
  ['overlay', 'overlay covers the "Help" button', 'SURVIVED'],
  ['wrong-text', 'The words of the message "Saved"', 'CAUGHT'],
  ['wrong-number', 'The number in the text "10 in stock"', 'CAUGHT'],
  ['missing-row', 'A row of the list ul#jars is missing.', 'CAUGHT'],
  ['reordered-rows', 'The rows of the list ul#jars are in reverse order.', 'CAUGHT'],
  ['dropped-input', 'What is typed into the "Item" field is lost.', 'SURVIVED'],
  ['server-error', 'GET /api/jars fails', 'CAUGHT'],
  ['server-error', 'POST /orders fails', 'CAUGHT'],
  ['empty-list', 'GET /api/jars returns an empty list.', 'CAUGHT'],
  ['empty-list', 'GET /orders?saved shows table#orders with no rows.', 'CAUGHT'],
  ['changed-field', 'GET /api/jars returns a wrong "[].name"', 'CAUGHT'],
  ['changed-field', 'GET /orders?saved shows wrong values under "Item"', 'CAUGHT'],
  ['changed-field', 'GET /orders?saved shows wrong values under "Shop"', 'SURVIVED'],
  ['lost-write', 'POST /orders answers as if it had saved', 'SURVIVED'],
  ['arithmetic', '`sum + jar.count` has - in place of +.', 'CAUGHT'],
  ['condition', /count < 2.* is always true/, 'SURVIVED'],
  ['boundary', /count < 2.* has <= in place of </, 'SURVIVED'],
  ['removed-call', /`load\(\);?` is never called/, 'CAUGHT'],
])('%s: %s', (operator, what, verdict) => {
  expect(run.find(what)).toMatchObject({ operator, verdict });
});

test('a script with an integrity hash is mutated, and reported in its original file', () => {
  expect(run.find(/count < 2.* is always true/).place).toMatchObject({ file: 'src/pantry.js', line: 5 });
});

test("an inline script under a hash policy is mutated, past the user's route.continue()", () => {
  expect(run.find(/append\('Hello'\)/)).toMatchObject({ verdict: 'CAUGHT', caughtBy: ['greets'] });
});

test('vendor code is left alone, and code that no test runs is counted', () => {
  expect(run.mutants.filter(({ place }) => place?.file.includes('vendor'))).toEqual([]);
  expect(run.mutants.filter(({ what }) => what.includes('print'))).toEqual([]);
  expect(run.unreached).toBeGreaterThan(3);
});

test('a survivor names the test that should have caught it, and what to add', () => {
  expect(run.find('POST /orders answers as if')).toMatchObject({
    shouldCatch: { title: 'orders an item', file: 'tests/app.spec.ts', line: 20 },
    advice: expect.stringContaining('Reload the page'),
  });
});

test('weak tests are named, red ones are left out, and every other mutant has a verdict', () => {
  expect(run.weakTests.map(({ title }) => title)).toEqual(['opens the help <b>', 'only looks']);
  expect(run.leftOut).toMatchObject([
    { title: 'is broken @known-defect', why: expect.stringContaining('red already') },
  ]);
  expect(run.mutants.filter(({ verdict }) => !/CAUGHT|SURVIVED/.test(verdict))).toEqual([]);
  expect(Object.keys(run.families)).toEqual(['dom', 'network', 'script']);
  expect(run.code).toBe(1);
});

test('the reports follow the schema of mutation-testing-elements, and the page opens offline', async () => {
  const schema = JSON.parse(
    readFileSync('node_modules/mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json', 'utf8'),
  );
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  isValid(JSON.parse(project.read(run.reports.json)));
  expect(isValid.errors).toBeNull();

  const browser = await chromium.launch({ executablePath: browserPath() });
  try {
    const page = await browser.newPage({ offline: true });
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(pathToFileURL(project.path(run.reports.html!)).href);
    await page.getByRole('link', { name: 'pantry.js' }).click();
    await page.getByText('function label').waitFor();
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});

describe('later runs', () => {
  test('reuse the verdicts, with the same ids, and print them in plain words', async () => {
    const { stdout } = await project.achilles(['mutate', '--update-baseline']);
    expect(stdout).toContain('Clicking the "Help" button does nothing.');
    expect(stdout).toContain('Missed by "opens the help <b>" (tests/app.spec.ts:10)');
    expect(stdout).toMatch(/network +\d+\.\d %/);
    const again = await mutate(project);
    expect(again.verdicts).toEqual(run.verdicts);
    expect(again.reused).toBe(run.mutants.length);
    expect(again).toMatchObject({ code: 0, failures: [] });
  });

  test('fail on a survivor that the baseline lacks, and on a low score', async () => {
    const baseline = JSON.parse(project.read('achilles.survivors.json'));
    const { id } = run.find('POST /orders answers as if');
    delete baseline.survivors[id];
    project.write('achilles.survivors.json', JSON.stringify(baseline));
    const gated = await mutate(project, ['--min-score', '99']);
    expect(gated.mutants.filter(({ isNew }) => isNew)).toMatchObject([{ id }]);
    expect(gated).toMatchObject({ code: 1, failures: ['a score below 99', '1 new survivor'] });
  });

  test('split a sample into shards that merge into the same result', async () => {
    const whole = await mutate(project, ['--max-mutants', '9', '--seed', '7']);
    const shards = await Promise.all(
      ['1/2', '2/2'].map((shard) => mutate(project, ['--max-mutants', '9', '--seed', '7', '--shard', shard])),
    );
    const merged = await mutate(project, ['--merge']);
    expect(
      whole.mutants
        .map(({ family }) => family)
        .sort()
        .join(),
    ).toBe('dom,dom,dom,network,network,network,script,script,script');
    expect(shards.flatMap(({ mutants }) => mutants)).toHaveLength(9);
    expect(merged.verdicts).toEqual(whole.verdicts);
    expect(merged.weakTests).toHaveLength(2);
  });

  test('judge again what a changed test or a changed script has to do with', async () => {
    const ids = [
      run.find('Clicking the "Help"').id,
      run.find(/count < 2.* is always true/).id,
      run.find('POST /orders fails').id,
    ];
    app.state.version = '\nwindow.release = 2;';
    expect(await mutate(project, ['--only', ids.join()])).toMatchObject({ reused: 1 });

    const stronger = SUITE.replace("page.locator('body')).toBeAttached()", "page.locator('#tips')).toBeVisible()");
    project.write('tests/app.spec.ts', project.read('tests/app.spec.ts').replace(SUITE, stronger));
    const changed = await mutate(project, ['--only', ids[0]!]);
    expect(changed).toMatchObject({ reused: 0, mutants: [{ verdict: 'CAUGHT' }] });
  });
});
