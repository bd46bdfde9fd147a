import { posix } from 'node:path';
import { isCode } from '../../project/parse-code';
import type { Import } from './imports';
import type { Sources } from './sources';

const PLAYWRIGHT = /^(@playwright\/(test|experimental-ct-)|playwright\/test$|achilles-qa\/)/;
const OTHER_RUNNERS = /^(vitest|@vitest|@jest|jest|node:test|bun:test|mocha|ava|tap|tape|uvu|@?storybook)(\/|$)/;

function isPlaywright(specifier: string): boolean {
  return PLAYWRIGHT.test(specifier);
}

export function isOtherRunner(specifier: string): boolean {
  return OTHER_RUNNERS.test(specifier);
}

export function configsIn(sources: Sources): string[] {
  return [...sources.files.keys()].filter((path) => {
    const name = posix.basename(path);
    if (!isCode(path) || hasSpecName(path) || !/\bconfig\b/.test(name)) return false;
    const definesOne = ({ specifier, names }: Import): boolean =>
      isPlaywright(specifier) && names.includes('defineConfig');
    return /\bplaywright\b/.test(name) || sources.imports(path).some(definesOne);
  });
}

export function hasSpecName(path: string): boolean {
  return isCode(path) && /\.(spec|test)\.\w+$/.test(path);
}

/** Tells whether a file builds on Playwright Test, through however many imports. */
export function suiteMembership(sources: Sources): (path: string) => boolean {
  const outside = new Set<string>();
  return (start) => {
    const seen = new Set([start]);
    for (const path of seen) {
      const imports = outside.has(path) ? [] : sources.imports(path);
      if (imports.some(({ specifier }) => isOtherRunner(specifier))) continue;
      for (const { specifier, names } of imports) {
        const file = sources.resolve(specifier, path);
        // A package of shared fixtures hands on Playwright's `test`.
        if (isPlaywright(specifier) || (!file && names.includes('test'))) return true;
        if (file) seen.add(file);
      }
    }
    for (const path of seen) outside.add(path);
    return false;
  };
}
