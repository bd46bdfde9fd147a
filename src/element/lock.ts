import { join } from 'node:path';
import { Type, type Static } from '@sinclair/typebox';
import Ajv from 'ajv';
import stringify from 'fast-json-stable-stringify';
import { AchillesError } from '../project/errors';
import { parseJson } from '../project/json';
import { redactedJson } from '../project/redact';
import { readTextFile } from '../project/text-file';
import type { Effect, Fingerprint } from './fingerprint';

export const LOCK_FILE = 'achilles.lock.json';
const VERSION = 1;

const texts = Type.Array(Type.String());

/** One locator on one route, with the names of fingerprints in `elements`. */
const locatorSchema = Type.Object({
  route: Type.String(),
  selector: Type.String(),
  /** The strings in each part of it, as they are written. */
  code: texts,
  /** Each test that uses it there, and which of its uses that is. */
  uses: texts,
  count: Type.Integer(),
  found: texts,
  /** What else on the page looked like it. */
  rivals: texts,
  /** For each part before the last, what that part found around it. */
  scopes: Type.Optional(Type.Array(Type.String())),
  effect: Type.Optional(Type.Unsafe<Effect>({ type: 'object' })),
  /** A test checks that it finds nothing, and this is where it did find something. */
  sighting: Type.Optional(Type.Boolean()),
  /** It waited on something that cannot be seen coming. */
  slow: Type.Optional(Type.Boolean()),
});

const schema = Type.Object({
  version: Type.Literal(VERSION),
  locators: Type.Array(locatorSchema),
  elements: Type.Record(Type.String(), Type.Unsafe<Fingerprint>({ type: 'object', required: ['kind', 'tag'] })),
  /** By test: the writes of its green run, and the errors that the app gave even then. */
  writes: Type.Record(Type.String(), texts),
  errors: Type.Record(Type.String(), texts),
});

export type Lock = Static<typeof schema>;
export type LockedLocator = Static<typeof locatorSchema>;

export function emptyLock(): Lock {
  return { version: VERSION, locators: [], elements: {}, writes: {}, errors: {} };
}

export function parseLock(text: string | undefined): Lock {
  if (text === undefined) return emptyLock();
  const lock = parseJson(text, LOCK_FILE);
  if (new Ajv().validate<Lock>(schema, lock)) return lock;
  const isNewer = Number((lock as { version?: unknown } | null)?.version) > VERSION;
  throw isNewer
    ? new AchillesError('BAD_FILE', `${LOCK_FILE} is from a newer Achilles.`, 'Update achilles-qa.')
    : new AchillesError(
        'BAD_FILE',
        `${LOCK_FILE} is not a lock file.`,
        'Restore it from git, or delete it and record again while the suite is green.',
      );
}

export function readLock(root: string): Lock {
  return parseLock(readTextFile(join(root, LOCK_FILE)));
}

/** Sorted, and one record to a line, so that a diff shows just what changed. */
export function lockText({ locators, elements, writes, errors }: Lock): string {
  const line = (value: unknown): string => stringify(JSON.parse(redactedJson(value)));
  const block = (lines: string[], [open, close]: string): string =>
    lines.length ? `${open}\n    ${lines.join(',\n    ')}\n  ${close}` : `${open}${close}`;
  const table = (record: object): string =>
    block(
      Object.entries(record)
        .map(([key, value]) => `${JSON.stringify(key)}: ${line(value)}`)
        .sort(),
      '{}',
    );
  const used = new Set(locators.flatMap(({ found, rivals, scopes = [] }) => [...found, ...rivals, ...scopes]));
  return `{
  "version": ${VERSION},
  "locators": ${block(locators.map(line).sort(), '[]')},
  "elements": ${table(Object.fromEntries(Object.entries(elements).filter(([name]) => used.has(name))))},
  "writes": ${table(writes)},
  "errors": ${table(errors)}
}
`;
}
