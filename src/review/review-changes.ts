import { describeChange } from './change';
import type { IsSameElement } from './compare/subjects';
import { RULES } from './rules';
import { Sources } from './suite/sources';

export interface ReviewChangesOptions {
  /** Whether both versions of a locator find the same element. Without it, none do. */
  isSameElement?: IsSameElement;
}

export interface Problem {
  rule: string;
  file: string;
  /** For something that is gone, the line on which it stood. */
  line: number;
  message: string;
}

export interface Review {
  problems: Problem[];
}

/**
 * Finds what makes the suite in `after` prove less than the one in `before`. Both hold whole sets of files, by POSIX
 * path relative to the project's root. It throws an `AchillesError` if a file of the suite does not parse.
 */
export function reviewChanges(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
  { isSameElement = () => false }: ReviewChangesOptions = {},
): Review {
  const old = new Sources(before);
  const change = describeChange(old, new Sources(after, old), isSameElement);
  // A flaw in a hook or a page object is met once for each test that uses it.
  const problems = new Map<string, Problem>();
  for (const rule of RULES) {
    for (const { sites, message } of rule.check(change)) {
      const known = sites.filter((site) => site !== undefined);
      const { file = '', line = 1 } = known.find((site) => change.edits.touches(site.file)) ?? known[0] ?? {};
      const problem = { rule: rule.name, file, line, message };
      problems.set(JSON.stringify(problem), problem);
    }
  }
  return { problems: [...problems.values()].sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line) };
}
