import { expect, test } from 'vitest';
import { parseCode } from '../../src/project/parse-code';

test.each([
  ['a.ts', 'const a = <string>b; class C { @step() async d() {} }'],
  ['a.tsx', 'const a: B = <p>{c as D}</p>;'],
  ['a.js', 'const a = <p />; await a;'],
  ['a.cjs', "if (a) return; module.exports = require('b');"],
  ['a.mjs', "import a from './a.json' with { type: 'json' };"],
  ['a.js', '\uFEFF#!/usr/bin/env node\r\nrun();'],
])('parses %s: %j', (name, text) => {
  expect(parseCode(text, name).program.body.at(-1)?.end).toBe(text.length);
});

test('a syntax error names the file and the line', () => {
  expect(() => parseCode('run();\r\nconst = ;', 'tests/a.ts')).toThrow(
    'tests/a.ts:2: syntax error: Unexpected token.\n',
  );
});
