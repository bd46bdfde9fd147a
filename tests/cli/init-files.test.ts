import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Changes } from '../../src/project/changes';
import { projectLayout } from '../../src/project/layout';
import { initProject, type InitOptions } from '../../src/workflow/init';
import { scratchFolder, type ScratchFolder } from '../support/project';

const CONFIG = 'playwright.config.ts';
const SETUP = 'tests/e2e/playwright.setup.ts';
const SCRIPT = '"test:repair": "achilles-self-repair"';

const init = ({ dir }: ScratchFolder, options: InitOptions = {}) =>
  initProject(projectLayout(dir), new Changes(dir), options);

test.each([
  [undefined, `{\n  "private": true,\n  "scripts": {\n    ${SCRIPT}\n  }\n}\n`],
  ['{}', `{"scripts": {${SCRIPT}}}`],
  ['{ "scripts": { "a": "b" }, "files": ["x"] }', `{ "scripts": { "a": "b", ${SCRIPT} }, "files": ["x"] }`],
  ['\uFEFF{\r\n\t"files": [1,2]\r\n}', `\uFEFF{\r\n\t"files": [1,2],\r\n\t"scripts": {\r\n\t\t${SCRIPT}\r\n\t}\r\n}`],
  ['{"scripts":{"test:repair":"mine"}}', '{"scripts":{"test:repair":"mine"}}'],
])('only inserts the script into the package.json %j', (before, after) => {
  const folder = scratchFolder(before ? { 'package.json': before } : {});
  init(folder);
  expect(folder.read('package.json')).toBe(after);
});

test.each([
  ['{\n"a": 1,\n}', 'package.json:3: not valid JSON'],
  ['{ "scripts": [] }', '"scripts" in package.json must be a JSON object.'],
])('writes nothing beside the broken package.json %j', (text, message) => {
  const folder = scratchFolder({ 'package.json': text });
  expect(() => init(folder)).toThrow(message);
  expect(readdirSync(folder.dir)).toEqual(['package.json']);
});

test("appends only the missing lines, with the file's own line ending", () => {
  const gitignore = '\uFEFF/node_modules\r\n.env/\r\ntest-results/\r\nplaywright-report';
  const folder = scratchFolder({ '.gitignore': gitignore, '.env.example': 'E2E_BASE_URL=\n# E2E_USER=ann\n' });
  init(folder);
  expect(folder.read('.gitignore')).toBe(`${gitignore}\r\n.env\r\n.achilles/*\r\n!.achilles/mutations.mjs\r\n`);
  expect(folder.read('.env.example').match(/E2E_\w+=/g)).toEqual(['E2E_BASE_URL=', 'E2E_USER=', 'E2E_PASSWORD=']);
});

test('replaces the URL and the setup only in files that nobody has edited', () => {
  const folder = scratchFolder();
  init(folder, { url: new URL("http://localhost:1/it's/$&") });
  expect(folder.read(CONFIG)).toContain("baseUrl('http://localhost:1/it\\'s/$&')");
  expect(init(folder).updated).toEqual([]);

  folder.write(CONFIG, folder.read(CONFIG).replaceAll('\n', '\r\n'));
  expect(init(folder, { url: new URL('http://localhost:2'), setup: '// first\n' }).updated).toEqual([CONFIG, SETUP]);
  expect(folder.read(CONFIG)).toContain("baseUrl('http://localhost:2/');\r\n");

  folder.write(CONFIG, folder.read(CONFIG).replace('retries: 0', 'retries: 1'));
  expect(init(folder, { url: new URL('http://localhost:3'), setup: '// second\n' }).updated).toEqual([]);
  expect(folder.read(SETUP)).toBe('// first\n');
});
