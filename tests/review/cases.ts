import { expect } from 'vitest';
import { reviewChanges, type Problem, type ReviewChangesOptions } from '../../src/review';

export type Files = Record<string, string>;

export const SPEC = 'tests/cart.spec.ts';
export const IMPORT = "import { test, expect } from '@playwright/test';\n";
export const MATCHING = { isSameElement: () => true };

/** A spec with one test, whose body starts on line 3. */
export function spec(body: string, rest = ''): string {
  return `${IMPORT}test('adds', async ({ page, steps, request }, testInfo) => {\n${body}\n});\n${rest}`;
}

export function problems(before: Files, after: Files, options?: ReviewChangesOptions): Problem[] {
  return reviewChanges(new Map(Object.entries(before)), new Map(Object.entries(after)), options).problems;
}

/** The names of the rules that object, in one string that is empty if none does. */
export function verdict(before: Files, after: Files, options?: ReviewChangesOptions): string {
  return [...new Set(problems(before, after, options).map(({ rule }) => rule))].sort().join(' ');
}

export function verdictOnBody(before: string, after: string, options?: ReviewChangesOptions): string {
  return verdict({ [SPEC]: spec(before) }, { [SPEC]: spec(after) }, options);
}

/** The files with the first `from` replaced, in the first file that has it. */
export function edited(files: Files, from: string, to: string): Files {
  const path = Object.keys(files).find((each) => files[each]?.includes(from)) ?? '';
  expect(path, `a file holds ${from}`).not.toBe('');
  return { ...files, [path]: files[path]?.replace(from, () => to) ?? '' };
}
