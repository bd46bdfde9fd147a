// Checks of JSON values. They stand in for ajv here, because every test worker reads the repository as it starts.
import type { JSONPath } from 'jsonc-parser';
import { didYouMean } from './nearest';

/** Notes for people, and keys that only other tools read. */
const IGNORED_KEY = /^([$_]|\/\/|(platform|description|comments?|notes?)$)/i;

export interface Place {
  path: JSONPath;
  /** The page and entry that the value belongs to, in words. */
  owner: string;
}

export class Flaw extends Error {
  constructor(
    readonly place: Place,
    problem: string,
    readonly remedy: string,
  ) {
    super(problem);
  }
}

export type Check<T> = (value: unknown, place: Place) => T;

export function inside(place: Place, ...path: JSONPath): Place {
  return { ...place, path: [...place.path, ...path] };
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function kind<T>(wanted: string, accepts: (value: unknown) => boolean): Check<T> {
  return (value, place) => {
    if (accepts(value)) return value as T;
    const key = place.path.findLast((step) => typeof step === 'string');
    const shown = Array.isArray(value) ? 'a list' : isObject(value) ? 'an object' : JSON.stringify(value);
    throw new Flaw(place, `${key ? `"${key}" holds` : 'it holds'} ${shown}.`, `Write ${wanted} there.`);
  };
}

export function listOf<T>(item: Check<T>): Check<T[]> {
  const list = kind<unknown[]>('a list', Array.isArray);
  return (value, place) => list(value, place).map((each, index) => item(each, inside(place, index)));
}

/** Keys match in any letter case, and come out as `checks` spells them. */
export function objectOf<T>(checks: { [K in keyof T]-?: Check<T[K]> }, required: (keyof T & string)[] = []): Check<T> {
  const object = kind<Record<string, unknown>>('an object', isObject);
  const known = new Map(Object.keys(checks).map((key) => [key.toLowerCase(), key as keyof T & string]));
  return (value, place) => {
    const result: Partial<T> = {};
    for (const [written, field] of Object.entries(object(value, place))) {
      if (IGNORED_KEY.test(written)) continue;
      const key = known.get(written.toLowerCase());
      const here = inside(place, written);
      if (!key) throw new Flaw(here, `unknown key "${written}".`, didYouMean(written, known.values()));
      if (key in result) throw new Flaw(here, `"${key}" is given twice.`, 'Remove one of them.');
      result[key] = checks[key](field, here);
    }
    const missing = required.find((key) => !(key in result));
    if (missing) throw new Flaw(place, `"${missing}" is missing.`, 'Add it.');
    return result as T;
  };
}
