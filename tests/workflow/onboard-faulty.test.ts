import { afterAll, beforeAll, expect, test } from 'vitest';
import * as faulty from '../apps/faulty.mjs';
import { onboard, specsOf, WHOLE_RUN_MS, type App, type Onboarded } from '../support/onboard';
import { scratchProject, type ScratchProject } from '../support/project';

const FAULTS = [
  ['server-error', 'GET /report answered 500'],
  ['broken-link', 'GET /events answered 404'],
  ['server-error', 'GET /api/availability answered 500'],
  ['uncaught-exception', "reading 'title'"],
  ['leaked-value', 'Total: NaN'],
  ['leaked-value', 'Hello, undefined'],
];

let app: App;
let project: ScratchProject;
let result: Onboarded;

beforeAll(async () => {
  app = await faulty.start();
  project = scratchProject();
  result = await onboard(project, app.url);
}, WHOLE_RUN_MS);
afterAll(() => app.close());

test.each(FAULTS)('the %s "%s" is a finding, and is in the journey map', (oracle, observed) => {
  expect(result.findings).toContainEqual(
    expect.objectContaining({ oracle, observed: expect.stringContaining(observed) }),
  );
  expect(project.read(result.journeyMap)).toContain(observed);
});

test('nothing else is a finding, not even documentation that speaks of undefined and NaN', () => {
  expect(result.screens.map(({ url }) => url)).toContain('/docs');
  expect(result.findings.map(({ url }) => url)).not.toContain('/docs');
  expect(result.findings).toHaveLength(FAULTS.length);
});

test('no test passes through a fault', async () => {
  app.requests.length = 0;
  const run = await project.playwright(['test']);
  expect(run.code, run.stdout).toBe(0);

  const visited = app.requests.map(({ path }) => path);
  expect(visited).toEqual(expect.arrayContaining(['/books', '/docs', '/about']));
  expect(visited.filter((path) => /^\/(report|events|fees|api\/availability)/.test(path))).toEqual([]);
  // These two faults send no request.
  expect(specsOf(project, result)).not.toMatch(/steps\.click\('(suggest(ABook)?Button|profile)/i);
  expect(specsOf(project, result)).not.toMatch(/Hello, undefined|Total: NaN/);
});
