import { expect, test } from 'vitest';
import { readSettings } from '../../src/project/settings';
import { scratchFolder } from '../support/project';

const settingsFrom = (text: string) => readSettings(scratchFolder({ 'achilles.config.json': text }).dir);

test('the file is optional', () => {
  expect(readSettings(scratchFolder().dir)).toEqual({});
});

test('reads every setting', () => {
  const settings = {
    $schema: './node_modules/achilles-qa/dist/achilles.config.schema.json',
    version: 1,
    origins: ['https://api.shop.example:8443'],
    reads: ['POST /api/reports/*'],
    avoid: ['/billing/*'],
    signInUrl: '/login',
  };
  expect(settingsFrom(`\uFEFF${JSON.stringify(settings)}`)).toEqual(settings);
});

test.each([
  ['{\n  "avoid": []\n  "reads": []\n}', 'achilles.config.json:3: not valid JSON: comma expected.'],
  ['', 'achilles.config.json:1: not valid JSON: value expected.'],
  ['[]', 'the file must be an object of settings.'],
  ['{ "origin": [] }', '"origin" is not a setting. The nearest is "origins".'],
  ['{ "version": 2 }', 'version must be 1'],
  ['{ "reads": ["POST /a", "/b"] }', 'reads[1] must be a method and a path, such as "POST /api/reports/*".'],
  ['{ "origins": ["api.shop.example"] }', 'origins[0] must be an origin'],
])('explains what is wrong with %j', (text, message) => {
  expect(() => settingsFrom(text)).toThrow(message);
});
