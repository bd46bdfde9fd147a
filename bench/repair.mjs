// Repairs the Django admin suite from the old version to the new, beside one plain run of the red suite.
// Usage, after `npm run build`: node bench/repair.mjs
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { requireBrowser } from '../dist/src/project/browser.js';
import { achilles, node, projectWithSuite, withServer } from './harness.mjs';

const LEAST_HEALED = 8;
const FALSELY_GREEN = 'shows no rows when nothing matches';

const app = (version) => ({ name: 'django-admin', env: { APP_VERSION: version } });
const dir = await projectWithSuite({ ...app(), suite: 'suites/django-admin' });

const at = (url) => ({ E2E_BASE_URL: url, ACHILLES_BROWSER: requireBrowser() });
const repairOn = (version) => withServer(app(version), (url) => achilles(dir, ['self-repair'], at(url)));
const recording = await repairOn('old');
const plainSeconds = await withServer(app('new'), async (url) => {
  const start = performance.now();
  await node(dir, ['node_modules/@playwright/test/cli.js', 'test'], at(url));
  return (performance.now() - start) / 1000;
});
const { result, seconds } = await repairOn('new');

const outcomeOf = (title) => result.tests.find((test) => test.title === title);
const labelled = (label) =>
  JSON.parse(readFileSync(join(dir, 'expected.json'), 'utf8')).tests.filter(({ onNew }) => onNew === label);
const healed = labelled('healable').filter(({ title }) => outcomeOf(title).outcome === 'healed');
const row = {
  healed: `${healed.length} of ${labelled('healable').length}`,
  'left for judgment': labelled('needs-judgment').every(({ title }) => outcomeOf(title).outcome === 'operator-pending'),
  'falsely green found': outcomeOf(FALSELY_GREEN).cause === 'falsely-green',
  'recording, s': Math.round(recording.seconds),
  'repair, s': Math.round(seconds),
  'plain red run, s': Math.round(plainSeconds),
};
console.log(result.diff);
console.table([row]);
process.exitCode =
  healed.length >= LEAST_HEALED && row['left for judgment'] && row['falsely green found'] && seconds < plainSeconds
    ? 0
    : 1;
