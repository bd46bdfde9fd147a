import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { escapeRegExp } from '../../src/project/escape-reg-exp';
import * as widgets from '../apps/widgets.mjs';
import {
  loginFile,
  onboard,
  specsOf,
  typeCheck,
  WHOLE_RUN_MS,
  writesTo,
  type App,
  type Onboarded,
} from '../support/onboard';
import { scratchProject, type ScratchProject } from '../support/project';

let app: App;
let atStart: unknown;
let project: ScratchProject;
let result: Onboarded;
let specs: string;

beforeAll(async () => {
  app = await widgets.start();
  atStart = structuredClone(app.state);
  project = scratchProject(loginFile(widgets));
  result = await onboard(project, app.url);
  specs = specsOf(project, result);
}, WHOLE_RUN_MS);
afterAll(() => app.close());

// A test is kept only after three green runs, so a text that a spec asserts was reached in the real runner.
const asserted = (text: string): RegExp => new RegExp(`steps\\.verify\\w+\\([^;]*${escapeRegExp(text)}`);

test.each([
  ['shadow DOM', 'The first widget was made of oak.'],
  ['an iframe', 'light rain'],
  ['a tab', 'Small, medium and large.'],
  ['a disclosure', 'Parcels leave on Tuesdays.'],
  ['a switch', 'Compact view is on.'],
  ['a modal', 'Widgets are sold as seen.'],
  ['a clickable element with no role', 'You picked the starter plan.'],
  ['a menu that opens on hover', '/#/team'],
  ['paging in the query string', 'page=2'],
])('a test asserts what is behind %s', (_, text) => {
  expect(specs).toMatch(asserted(text));
});

test('a pop-up is followed', () => {
  expect(specs).toMatch(/switchToNewTab\([^;]*;\s*await steps\.verifyUrl\('\/help'\)/);
});

test.each(['Hover over a row to see its actions.', 'Are you ready?'])('the native dialog "%s" is answered', (text) => {
  expect(specs).toMatch(new RegExp(`(accept|dismiss)Dialog\\([^;]*${escapeRegExp(text)}`));
});

test('500 items are one screen', () => {
  expect(result.screens.filter(({ url }) => url.startsWith('/items/'))).toHaveLength(1);
  expect(result.screens.filter(({ url }) => url.includes('view=items'))).toHaveLength(1);
});

test.each([/^creates .*contact/, /^edits .*contact/, /^deletes .*contact/, /^cannot .*contact/])(
  'rules that only messages tell, and row buttons that show on hover, still give a test like %s',
  (title) => {
    expect(result.tests).toContainEqual(expect.objectContaining({ title: expect.stringMatching(title), writes: true }));
  },
);

test.each([
  String.raw`It\'s "quoted" and ${'`ticked`'}`,
  '${process.exit(1)}',
  'End */ of /* comment',
  'C:\\\\new\\\\table\\\\',
  '🎉 Party 👩‍🚀',
  '日本語のページ',
  'مرحبا بالعالم',
])('the awkward text %s is asserted as text', (source) => {
  expect(specs).toMatch(asserted(source));
});

test('no test asserts the footer, which changes by itself', () => {
  expect(specs.split('\n').filter((line) => /verify.*'(polled|streamed|clock)/.test(line))).toEqual([]);
});

test('the data is as it was, and a sound app has no findings', () => {
  expect(app.state).toEqual(atStart);
  expect(result).toMatchObject({ leftBehind: [], findings: [] });
});

test('the project passes tsc --strict', async () => {
  expect(await typeCheck(project)).toMatchObject({ code: 0, stdout: '' });
});

test('a test that fails after its create still removes its record', async () => {
  const { file, title } = result.tests.find((candidate) => /^creates .*contact/.test(candidate.title))!;
  const source = project.read(file);
  onTestFinished(() => project.write(file, source));
  project.write(file, source.replaceAll(/await createContact\(.*\);/g, "$& throw new Error('Broken on purpose');"));
  app.requests.length = 0;

  const run = await project.playwright(['test', '--grep', escapeRegExp(title)]);

  expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining('Error: Broken on purpose') });
  expect(writesTo(app).filter((write) => write.includes('contacts'))).toEqual([
    'POST /api/contacts',
    expect.stringMatching(/^DELETE /),
  ]);
  expect(app.state).toEqual(atStart);
});
