import { writeFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { baseFixture } from 'achilles-qa/fixtures';

const ROUNDS = Number(process.env.BENCH_ROUNDS);
// Calls come in runs, so that work which a call leaves behind (messages to the reporter) lands on its own side.
const CALLS_IN_A_RUN = 10;
const WARM_UP_ROUNDS = 2;

const test = baseFixture(base, 'page-repository.json');

test('steps against plain Playwright', async ({ page, steps }) => {
  await page.setContent('<label>Name <input></label> <button>Save</button> <p role="status">Saved</p>');
  const calls = {
    click: {
      plain: async () => await page.getByRole('button', { name: 'Save', exact: true }).click(),
      steps: async () => await steps.click('saveButton', 'FormPage'),
    },
    fill: {
      plain: async () => await page.getByLabel('Name', { exact: true }).fill('Ada'),
      steps: async () => await steps.fill('nameInput', 'FormPage', 'Ada'),
    },
    verifyText: {
      plain: async () => await expect(page.getByRole('status')).toHaveText('Saved'),
      steps: async () => await steps.verifyText('statusMessage', 'FormPage', 'Saved'),
    },
  };

  const times = {};
  for (const [name, sides] of Object.entries(calls)) {
    times[name] = { plain: [], steps: [] };
    for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (const side of round % 2 ? ['plain', 'steps'] : ['steps', 'plain']) {
        for (let call = 0; call < CALLS_IN_A_RUN; call++) {
          const start = performance.now();
          await sides[side]();
          if (round >= 0) times[name][side].push(performance.now() - start);
        }
      }
    }
  }
  writeFileSync('times.json', JSON.stringify(times));
});
