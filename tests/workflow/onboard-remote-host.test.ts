import { chmodSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { expect, test } from 'vitest';
import { browserPath } from '../../src/project/browser';
import * as guestbook from '../apps/guestbook.mjs';
import { forThisTest, loginFile, resultOf, writesTo } from '../support/onboard';
import { scratchFolder, scratchProject } from '../support/project';

const HOST = 'shop.example.test';

/** The environment of a browser in which the made-up host is this machine. A proxy would look the name up itself. */
function withMappedHost(): Record<string, string> {
  const folder = scratchFolder({
    browser: `#!/bin/sh\nexec "$REAL_BROWSER" --no-proxy-server --host-resolver-rules='MAP ${HOST} 127.0.0.1' "$@"\n`,
  });
  chmodSync(folder.path('browser'), 0o755);
  return { ACHILLES_BROWSER: folder.path('browser'), REAL_BROWSER: browserPath() ?? chromium.executablePath() };
}

test('a host that is not loopback gets no write but the sign-in, not even one that its pages send', async () => {
  const app = await forThisTest(guestbook.start({ signIn: true, entries: true, countsVisits: true }));
  const project = scratchProject(loginFile(guestbook));

  const result = await resultOf(
    project.achilles(['onboard', `http://${HOST}:${app.port}`, '--json'], withMappedHost()),
  );

  expect(new Set(app.requests.map(({ host }) => host))).toEqual(new Set([`${HOST}:${app.port}`]));
  expect(new Set(writesTo(app))).toEqual(new Set(['POST /login']));
  expect(result.stderr).toContain('3 of 3');
  expect(result.tests.map(({ title }) => title)).toContainEqual(expect.stringMatching(/entries/i));
  expect(result.tests.filter(({ writes }) => writes)).toEqual([]);
  expect(result.skipped.map(({ why }) => why)).toContainEqual(expect.stringContaining('--allow-writes'));
  expect(result.findings).toEqual([]);
});

test('--allow-writes gives @writes tests, which run there only with E2E_ALLOW_WRITES=1', async () => {
  const app = await forThisTest(guestbook.start({ entries: true }));
  const atStart = structuredClone(app.state);
  const project = scratchProject();
  const env = withMappedHost();

  const { tests } = await resultOf(
    project.achilles(['onboard', `http://${HOST}:${app.port}`, '--json', '--allow-writes'], env),
  );
  const writing = tests.filter(({ writes }) => writes);
  expect(writing).not.toEqual([]);

  app.requests.length = 0;
  const stopped = await project.playwright(['test'], env);
  expect(stopped.code).toBe(1);
  expect(stopped.stdout).toContain(`${writing.length} failed`);
  expect(stopped.stdout).toContain(`This test changes data (@writes), and ${HOST}:${app.port} is not this machine.`);
  expect(stopped.stdout).toContain('Set E2E_ALLOW_WRITES=1');
  expect(writesTo(app)).toEqual([]);

  const allowed = await project.playwright(['test', '--grep', '@writes'], { ...env, E2E_ALLOW_WRITES: '1' });
  expect(allowed.code, allowed.stdout).toBe(0);
  expect(writesTo(app)).toContain('POST /entries');
  expect(app.state).toEqual(atStart);
});
