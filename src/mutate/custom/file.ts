import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import type { Page } from '@playwright/test';
import { Type, type Static } from '@sinclair/typebox';
import { parse } from 'acorn';
import Ajv from 'ajv';
import { closest } from 'fastest-levenshtein';
import { AchillesError } from '../../project/errors';
import { readTextFile } from '../../project/text-file';

export const DEFAULT_FILE = '.achilles/mutations.mjs';
/** The id of the control, which changes nothing. */
export const CONTROL = 'noop';

const texts = Type.Optional(Type.Array(Type.String({ minLength: 1 })));
const text = Type.Optional(Type.String());
const viewport = Type.Optional(Type.Object({ width: Type.Integer(), height: Type.Integer() }));
const mutationSchema = Type.Object({
  id: Type.String({ minLength: 1 }),
  what: text,
  ac: Type.Optional(Type.Unknown()),
  css: text,
  init: text,
  expectedCatchers: texts,
  appliedWhen: text,
  checkViewport: viewport,
  specs: texts,
});
const fileSchema = Type.Object({
  specs: texts,
  mutations: Type.Array(mutationSchema, { minItems: 1 }),
  startPath: text,
  control: text,
  viewport,
});

export type Mutation = Static<typeof mutationSchema>;
export type MutationsFile = Static<typeof fileSchema> & { name: string; beforeCheck?: (page: Page) => unknown };

function bad(name: string, problem: string, remedy = 'Correct it, and run again.'): AchillesError {
  return new AchillesError('BAD_FILE', `${name}: ${problem}`, remedy);
}

/** People write one text for a list of one, null for nothing, and a function for its code. */
function normalised(entry: unknown): unknown {
  if (!entry || typeof entry !== 'object') return entry;
  const fields = Object.entries(entry).flatMap(([key, value]: [string, unknown]) => {
    if (value === null || value === undefined) return [];
    if (/^(specs|expectedCatchers)$/.test(key)) return [[key, [value].flat()]];
    if (key === 'mutations' && Array.isArray(value)) return [[key, value.map(normalised)]];
    return [[key, /^(init|appliedWhen)$/.test(key) && typeof value === 'function' ? `(${value.toString()})()` : value]];
  });
  return Object.fromEntries(fields);
}

/** Node does not say on which line of a module the syntax is wrong. */
function syntaxErrorLine(path: string): string {
  try {
    parse(readTextFile(path) ?? '', { ecmaVersion: 'latest', sourceType: 'module' });
    return '';
  } catch (error) {
    return `:${(error as { loc: { line: number } }).loc.line}`;
  }
}

function check(name: string, mutation: Mutation, earlier: Mutation[]): void {
  const { id, css, init, appliedWhen } = mutation;
  const keys = Object.keys(mutationSchema.properties);
  // Other keys are notes, unless they are one slip away from a key that would then be missed.
  const slip = Object.keys(mutation).find(
    (key) => !keys.includes(key) && /^(appl|expect|check|spec|ini|css)/i.test(key),
  );
  if (slip) throw bad(name, `"${id}" has the unknown key "${slip}".`, `The nearest is "${closest(slip, keys)}".`);
  if (earlier.some((other) => other.id === id)) throw bad(name, `two mutations have the id "${id}".`);
  if (id !== CONTROL && !css?.trim() && !init?.trim()) throw bad(name, `"${id}" has neither css nor init.`);
  for (const [key, code] of [
    ['init', init],
    ['appliedWhen', appliedWhen && `async () => (\n${appliedWhen}\n)`],
  ]) {
    try {
      new Script(code ?? '');
    } catch (error) {
      throw bad(name, `the ${key} of "${id}" is not valid JavaScript: ${(error as Error).message}.`);
    }
  }
}

/** Nothing if there is no default file. One that is named must be there. */
export async function readMutations(root: string, named?: string): Promise<MutationsFile | undefined> {
  const name = named ?? DEFAULT_FILE;
  const path = resolve(root, name);
  if (!existsSync(path)) {
    if (named === undefined) return undefined;
    throw bad(name, 'there is no such file.', 'Check the path after --config.');
  }
  if (/playwright[^/\\]*\.config\./.test(name))
    throw bad(name, '--config names a file of mutations.', 'For a Playwright config, use --playwright-config.');
  const loaded = (await import(pathToFileURL(path).href).catch((error: Error) => {
    const line =
      error instanceof SyntaxError ? syntaxErrorLine(path) : (/(:\d+):\d+\)?$/m.exec(error.stack ?? '')?.[1] ?? '');
    throw bad(name + line, error.message);
  })) as { default?: object; mutations?: unknown };
  const file = normalised(loaded.mutations === undefined ? (loaded.default ?? {}) : loaded);
  const isValid = new Ajv().compile<Omit<MutationsFile, 'name'>>(fileSchema);
  if (!isValid(file)) {
    const [{ instancePath = '', message = '' } = {}] = isValid.errors ?? [];
    const key = instancePath
      .slice(1)
      .replace(/\/(\d+)/g, '[$1]')
      .replaceAll('/', '.');
    throw bad(name, key ? `${key} ${message}.` : 'it must export a list named "mutations".');
  }
  for (const mutation of file.mutations)
    mutation.appliedWhen = mutation.appliedWhen?.trim().replace(/;+$/, '') || undefined;
  file.mutations.forEach((mutation, index) => check(name, mutation, file.mutations.slice(0, index)));
  return { ...file, name };
}
