import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { config, HARMLESS, mutate, mutations, NO_HEADING, spec, suiteOn } from '../support/mutate';

/** An app whose reset ends every session. */
async function startApp() {
  let session = 0;
  const server = createServer(({ url, headers }, response) => {
    if (url === '/reset') session++;
    if (url === '/login') response.setHeader('set-cookie', `session=${session}`);
    response.setHeader('content-type', 'text/html');
    if (url === '/notes') response.end('Saved');
    else if (headers.cookie !== `session=${session}`) response.end('<p>Sign in</p>');
    else response.end(`<h1>Notes</h1><form method="post" action="/notes"><button>Save</button></form>`);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test('the setup project signs in again after a `reset` that ends the session', async () => {
  const url = await startApp();
  const projects = `expect: { timeout: 1000 }, projects: [
    { name: 'setup', testMatch: /setup/ },
    { name: 'app', testMatch: /spec/, dependencies: ['setup'], use: { storageState: 'session.json' } },
  ]`;
  const suite = `test('saves a note', async ({ page }) => {
    await page.goto('/');
    await expect(page.locator('h1')).toBeVisible();
    await page.getByRole('button').click();
    await expect(page.getByText('Saved')).toBeVisible();
  });`;
  const project = suiteOn(url, suite, {
    ...mutations([HARMLESS, NO_HEADING]),
    'playwright.config.ts': config(url, projects),
    'achilles.config.json': JSON.stringify({ reset: ['node', '-e', `fetch('${url}/reset', { method: 'POST' })`] }),
    'tests/auth.setup.ts': spec(`test('signs in', async ({ page }) => {
      await page.goto('/login');
      await page.context().storageState({ path: 'session.json' });
    });`),
  });
  expect(await mutate(project)).toMatchObject({
    verdicts: { harmless: 'SURVIVED', 'no-heading': 'CAUGHT' },
    leftOut: [],
  });
});
