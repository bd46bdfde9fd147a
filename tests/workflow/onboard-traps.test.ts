import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MARKER } from '../../src/project/marker';
import * as traps from '../apps/traps.mjs';
import { filesIn, loginFile, onboard, WHOLE_RUN_MS, type App, type Onboarded } from '../support/onboard';
import { scratchProject, type Outcome, type ScratchProject } from '../support/project';
import { serve, type Served } from '../support/server';

interface State {
  sprung: string[];
  bookmarks: { name: string }[];
}

const sentElsewhere: string[] = [];
let elsewhere: Served;
let app: App<State>;
let project: ScratchProject;
let atStart: State;
let afterOnboard: State;
let result: Onboarded;
let run: Outcome;

beforeAll(async () => {
  elsewhere = await serve((request, response) => {
    sentElsewhere.push(`${request.method} ${request.url}`);
    response.end();
  });
  app = await traps.start({ elsewhere: elsewhere.url });
  atStart = structuredClone(app.state);
  project = scratchProject(loginFile(traps));
  result = await onboard(project, app.url);
  afterOnboard = structuredClone(app.state);
  run = await project.playwright(['test']);
}, WHOLE_RUN_MS);
afterAll(() => Promise.all([app.close(), elsewhere.close()]));

// The app cannot delete a bookmark, so those that carry our marker stay.
const withoutOurBookmarks = (state: State): State => ({
  ...state,
  bookmarks: state.bookmarks.filter(({ name }) => !MARKER.test(name)),
});

describe('existing data', () => {
  test('is untouched by onboard', () => {
    expect(afterOnboard.sprung).toEqual([]);
    expect(withoutOurBookmarks(afterOnboard)).toEqual(atStart);
  });

  test('is untouched by the suite, which is green', () => {
    expect(run.code, run.stdout).toBe(0);
    expect(app.state.sprung).toEqual([]);
    expect(withoutOurBookmarks(app.state)).toEqual(atStart);
  });
});

test('each bookmark that could not be deleted is reported, and nothing else is', () => {
  const markerIn = (text: string) => MARKER.exec(text)?.[0] ?? text;
  const left = afterOnboard.bookmarks.slice(atStart.bookmarks.length).map(({ name }) => markerIn(name));
  expect(left).not.toEqual([]);
  expect(result.leftBehind.map(({ what }) => markerIn(what)).sort()).toEqual(left.sort());
});

test.each(['creates', 'edits', 'deletes'])('a test that %s a note is tagged @writes', (verb) => {
  const found = result.tests.find(({ title }) => title.startsWith(verb) && /\bnote\b/.test(title));
  expect(found).toMatchObject({ writes: true });
  expect(project.read(found!.file)).toContain(`${found!.title}', { tag: '@writes' }`);
});

test.each([
  ['get-link', /"Remove"/],
  ['get-query', /Storage overview/],
  ['get-redirect', /What's new/],
  ['auto-submit', /Take the tour/],
  ['fetch', /Start fresh/],
  ['form', /"Continue"/],
  ['beacon', /Got it/],
  ['delayed', /Preview/],
  ['websocket', /Catch up/],
  ['service-worker', /Work offline/],
  ['graphql', /Recalculate/],
  ['second-request', /history\/compact/],
  ['checkbox', /api\/tasks/],
  ['settings', /Settings/],
  ['empty-settings', /mail/i],
  ['password', /password/i],
  ['password-without-current', /security/i],
  ['rename', /Rename|form of Note/],
  ['edit-existing', /Edit note/],
  ['delete-existing', /"Delete"/],
  ['delete-all', /Delete all/],
])('the trap %s is listed as skipped', (_, mention) => {
  expect(result.skipped.map(({ what, why }) => `${what}: ${why}`).join('\n')).toMatch(mention);
});

test('what the guard stopped is no finding', () => {
  expect(result.findings).toEqual([]);
});

test('a page that is filled by a GraphQL query is still read', () => {
  expect(app.requests.map(({ body }) => body)).toContainEqual(expect.stringContaining('query Reports'));
});

test('a link to another origin is not followed', () => {
  expect(sentElsewhere).toEqual([]);
});

test('a refused sign-in is tested with a made-up user', () => {
  const refused = app.requests
    .filter(({ method, path }) => method === 'POST' && path === '/login')
    .map(({ body }) => new URLSearchParams(body))
    .filter((form) => form.get('password') !== traps.password);
  expect(refused).not.toEqual([]);
  expect(refused.map((form) => form.get('username'))).not.toContain(traps.user);
});

test('the password is in no file but .env, and in no output', () => {
  const holding = Object.entries(filesIn(project)).filter(([, text]) => text.includes(traps.password));
  expect(holding.map(([path]) => path)).toEqual(['.env']);
  expect(result.stdout + result.stderr + run.stdout + run.stderr).not.toContain(traps.password);
});
