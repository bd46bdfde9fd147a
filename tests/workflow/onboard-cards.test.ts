import { afterAll, beforeAll, expect, test } from 'vitest';
import * as cards from '../apps/cards.mjs';
import { onboard, WHOLE_RUN_MS, type App, type Onboarded } from '../support/onboard';
import { scratchProject, type ScratchProject } from '../support/project';

let app: App<{ chores: unknown[]; ignoresSearch: boolean }>;
let before: unknown[];
let project: ScratchProject;
let result: Onboarded;

beforeAll(async () => {
  app = await cards.start();
  before = structuredClone(app.state.chores);
  project = scratchProject();
  result = await onboard(project, app.url);
}, WHOLE_RUN_MS);
afterAll(() => app.close());

test.each(['creates', 'edits', 'deletes'])('a test %s a card that has no markup of its own', (verb) => {
  expect(result.tests.map(({ title }) => title)).toContainEqual(expect.stringMatching(`^${verb} a chore`));
});

test('a link in a row that only has a symbol is left alone', () => {
  expect(app.state.chores).toEqual(before);
  expect(result.skipped.map(({ why }) => why)).toContain('it may change an existing record');
});

test('both search tests fail when the search is broken, although the page starts with an empty list', async () => {
  app.state.ignoresSearch = true;
  const { code, stdout } = await project.playwright(['test', '--grep', 'searches']);
  expect(code).toBe(1);
  expect(stdout).toContain('2 failed');
});
