import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startShop } from '../examples/shop/server.mjs';
import { installInto } from './scratch-project.mjs';

const ACHILLES = 'node_modules/achilles-qa/dist/bin/achilles.js';
const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';
const SHOP_SERVER = fileURLToPath(new URL('../examples/shop/server.mjs', import.meta.url));

// The environment wins over .env, so settings meant for another app would send the demo's tests there.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('E2E_') && name !== 'PLAYWRIGHT_TEST_BASE_URL'),
);

function createProject(shop) {
  const dir = mkdtempSync(join(tmpdir(), 'achilles-demo-'));
  writeFileSync(join(dir, 'package.json'), `${JSON.stringify({ name: 'shop-tests', private: true }, null, 2)}\n`);
  writeFileSync(join(dir, '.env'), `E2E_USER=${shop.user}\nE2E_PASSWORD=${shop.password}\n`);
  installInto(dir);
  return dir;
}

// Not spawnSync: the shop runs in this process and has to keep answering.
async function run(dir, args) {
  const child = spawn(process.execPath, args, {
    cwd: dir,
    stdio: 'inherit',
    env: { ...env, PLAYWRIGHT_HTML_OPEN: 'never' },
  });
  const stop = () => child.kill();
  process.once('SIGTERM', stop);
  const [code] = await once(child, 'exit');
  process.off('SIGTERM', stop);
  return code ?? 1;
}

function printDirections(dir, url) {
  console.log(`
Specs            ${join(dir, 'tests/e2e')}
Page repository  ${join(dir, 'tests/e2e/page-repository.json')}
Journey map      ${join(dir, 'tests/e2e/docs/journey-map.md')}
HTML report      ${join(dir, 'playwright-report/index.html')}

To run the suite again, start the shop on the same port:
  node "${SHOP_SERVER}" ${new URL(url).port}
Then, in another terminal:
  cd "${dir}"
  npx playwright test`);
}

async function demo(shop) {
  const dir = createProject(shop);
  console.log(`The shop is at ${shop.url}. Its tests go in ${dir}.\n\n$ achilles onboard ${shop.url}`);
  const onboardCode = await run(dir, [ACHILLES, 'onboard', shop.url]);
  if (onboardCode !== 0) {
    console.error(`\nOnboarding ended with exit code ${onboardCode}, so the suite was not run.`);
    return onboardCode;
  }
  console.log('\n$ playwright test');
  const suiteCode = await run(dir, [PLAYWRIGHT, 'test']);
  printDirections(dir, shop.url);
  return suiteCode;
}

const shop = await startShop({ port: 0 });
try {
  process.exitCode = await demo(shop);
} finally {
  await shop.close();
}
