import { afterAll, beforeAll, expect, test } from 'vitest';
import * as pantry from '../apps/pantry.mjs';
import { config, HARMLESS, mutate, spec, type Mutated } from '../support/mutate';
import { scratchProject } from '../support/project';

const slower = (init: string) => ({ init: `${HARMLESS.init}; ${init}`, appliedWhen: HARMLESS.appliedWhen });
const click = (id: string) => `await page.goto('/live'); await page.click('#${id}');`;
const news = (text: string) => `await expect(page.locator('#news')).toHaveText('${text}');`;
const inPlaceOfWave = (code: string) =>
  slower(
    `addEventListener('click', (event) => { event.stopPropagation(); const wave = () => (document.querySelector('#news').textContent = 'Waved'); ${code} }, true)`,
  );

/** In each case the test passes with real timeouts, so a catch would be false. */
const SURVIVORS: Record<string, [body: string, mutant: object]> = {
  'an optional wait that is caught': [
    `await page.goto('/');
     try { await page.locator('h1').waitFor({ timeout: 3000 }); } catch (error) { if (!(error instanceof errors.TimeoutError)) throw error; }
     await page.locator('#banner').waitFor({ timeout: 400 }).catch(() => {});
     await expect(page.locator('#total')).toContainText('in stock');`,
    slower(`addEventListener('DOMContentLoaded', () => document.querySelector('h1').remove())`),
  ],
  'toPass around a reload': [
    `await expect(async () => { await page.goto('/account'); await expect(page.locator('h1')).toBeVisible({ timeout: 600 }); }).toPass();`,
    slower(
      `if (++sessionStorage.loads < 3 || !(sessionStorage.loads > 0) && (sessionStorage.loads = 1)) addEventListener('DOMContentLoaded', () => document.querySelector('h1').remove())`,
    ),
  ],
  'a late server push': [click('order') + news('Delivered'), HARMLESS],
  'a push that the green run never waited for': [
    click('wave') + `await expect(page.locator('#news')).toHaveText(/Waved|Delivered/);`,
    inPlaceOfWave(`fetch('/api/deliveries', { method: 'POST' })`),
  ],
  'a slower timer': [click('later') + news('Done at last'), slower('window.delay = 1500')],
  'a poll that makes up for it': [click('wave') + news('Waved'), inPlaceOfWave('setInterval(wave, 1200)')],
  'a scheduled task': [click('wave') + news('Waved'), inPlaceOfWave('scheduler.postTask(wave, { delay: 1200 })')],
  'an animation': [
    click('wave') + news('Waved'),
    inPlaceOfWave('document.body.animate({ opacity: [0.5, 1] }, 1200).onfinish = wave'),
  ],
  'a worker': [
    click('wave') + news('Waved'),
    inPlaceOfWave(
      `new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(1), 1200)']))).onmessage = wave`,
    ),
  ],
  "a race with the test's own timer": [
    `await page.goto('/account'); await Promise.race([page.locator('h1').waitFor(), new Promise((resolve) => setTimeout(resolve, 1200))]);`,
    { ...HARMLESS, css: 'h1 { display: none }' },
  ],
};

const CATCHES: Record<string, [body: string, mutant: object]> = {
  'an assertion, on a page with a socket, a stream and a poll': [click('wave') + news('Waved'), inPlaceOfWave('')],
  'an action with no timeout, though the test catches its error': [
    `await page.goto('/live'); await page.click('#wave').catch(() => {});`,
    { css: '#wave { display: none }' },
  ],
  'a wait for a response': [
    `await page.goto('/live'); await Promise.all([page.waitForResponse('**/deliveries'), page.click('#order')]);`,
    inPlaceOfWave(''),
  ],
};

let app: Awaited<ReturnType<typeof pantry.start>>;
let run: Mutated;

beforeAll(async () => {
  app = await pantry.start();
  const cases = Object.entries({ ...SURVIVORS, ...CATCHES });
  const files = cases.map(([id, [body]], index) => [
    `tests/case-${index}.spec.ts`,
    spec(`import { errors } from '@playwright/test'; test(${JSON.stringify(id)}, async ({ page }) => { ${body} });`),
  ]);
  const list = cases.map(([id, [, mutant]], index) => ({ ...mutant, id, specs: [`case-${index}.spec.ts`] }));
  const project = scratchProject({
    'playwright.config.ts': config(app.url, 'timeout: 120_000, expect: { timeout: 60_000 }'),
    '.achilles/mutations.mjs': `export const mutations = ${JSON.stringify(list)};`,
    ...Object.fromEntries(files),
  });
  run = await mutate(project);
});
afterAll(() => app.close());

test.each(Object.keys(SURVIVORS))('no false catch: %s', (id) => {
  expect(run.verdicts[id]).toBe('SURVIVED');
});

test.each(Object.keys(CATCHES))('gives up early: %s', (id) => {
  expect(run.mutants.find((mutant) => mutant.id === id)).toMatchObject({ verdict: 'CAUGHT', early: true });
});
