import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as guestbook from '../apps/guestbook.mjs';
import { filesIn, forThisTest, loginFile, writesTo } from '../support/onboard';
import { scratchProject, type ScratchProject } from '../support/project';

const REPOSITORY = 'tests/e2e/page-repository.json';

/** Expects what all bad input has in common, and returns the message. */
async function refusal(project: ScratchProject, url: string, env?: Record<string, string>): Promise<string> {
  const contents = () => ({ names: readdirSync(project.dir), files: filesIn(project) });
  const before = contents();
  const { code, stderr } = await project.achilles(['onboard', url], env);
  expect(code, stderr).toBe(2);
  expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
  expect(contents()).toEqual(before);
  return stderr;
}

test('a URL that does not answer', async () => {
  const app = await guestbook.start();
  await app.close();
  const message = await refusal(scratchProject(), app.url);
  expect(message).toContain(`${app.url}/ does not answer`);
  expect(message).toContain('Start the app, or check the URL.');
});

test('a wrong password, which is tried once so that nobody is locked out', async () => {
  const app = await forThisTest(guestbook.start({ signIn: true }));
  const password = 'not-the-password-19';
  const message = await refusal(scratchProject(loginFile({ user: guestbook.user, password })), app.url);
  expect(message).toContain('Wrong username or password.');
  expect(message).toContain('Check E2E_USER and E2E_PASSWORD');
  expect(message).not.toContain(password);
  expect(writesTo(app)).toEqual(['POST /login']);
});

test('a sign-in wall with no login', async () => {
  const app = await forThisTest(guestbook.start({ signIn: true }));
  const message = await refusal(scratchProject(), app.url);
  expect(message).toContain('The app asks for a sign-in, and no login is given.');
  expect(message).toContain('Put E2E_USER and E2E_PASSWORD in .env.');
  expect(writesTo(app)).toEqual([]);
});

test('no browser', async () => {
  const app = await forThisTest(guestbook.start());
  const project = scratchProject();
  const missing = project.path('no-such-browser');
  expect(await refusal(project, app.url, { ACHILLES_BROWSER: missing })).toContain(`ACHILLES_BROWSER is "${missing}"`);
});

test.each([
  ['line', '{\n  "pages": [\n}', /page-repository\.json:3: not valid JSON/],
  [
    'entry',
    JSON.stringify({ pages: [{ name: 'HomePage', elements: [{ elementName: 'saveButton', selector: {} }] }] }),
    /page-repository\.json:1: .*saveButton/,
  ],
])('a broken repository file has its %s named before the app is opened', async (_, text, message) => {
  const app = await forThisTest(guestbook.start());
  expect(await refusal(scratchProject({ [REPOSITORY]: text }), app.url)).toMatch(message);
  expect(app.requests).toEqual([]);
});
