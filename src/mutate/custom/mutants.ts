import { closest } from 'fastest-levenshtein';
import { digest } from '../../project/digest';
import { AchillesError } from '../../project/errors';
import { escapeRegExp } from '../../project/escape-reg-exp';
import { injection } from '../../project/injection';
import { posixPath } from '../../project/posix-path';
import type { SuiteTest } from '../../runner/suite';
import type { Mutant } from '../mutant';
import { isExpected } from '../verdict';
import type { Mutation, MutationsFile } from './file';

/** A spec is a part of a file's path, where `*` stands for anything, with an optional `:line`. */
function testsIn(specs: string[] | undefined, tests: SuiteTest[], root: string, fileName: string): SuiteTest[] {
  if (!specs?.length) return tests;
  const matching = specs.flatMap((spec) => {
    const [, path = '', line] = /^(?:\.\/)?(.*?)(?::(\d+))?$/s.exec(spec.replaceAll('\\', '/')) ?? [];
    const pattern = new RegExp(
      path
        .split(/\*+\/?/)
        .map(escapeRegExp)
        .join('.*'),
      'i',
    );
    const found = tests.filter(
      (test) =>
        pattern.test(path.startsWith(root) ? test.spec : `/${posixPath(root, test.spec)}`) &&
        (!line || test.place.line === Number(line)),
    );
    if (found.length) return found;
    const nearest = closest(
      spec,
      tests.map((test) => posixPath(root, test.spec)),
    );
    throw new AchillesError(
      'BAD_FILE',
      `${fileName}: the spec "${spec}" matches no test.`,
      `The nearest file is ${nearest}.`,
    );
  });
  return tests.filter((test) => matching.includes(test));
}

/** The expression for the page: a function is called, and a page that has not rendered proves nothing. */
export function checkOf({ appliedWhen }: Mutation, { control }: MutationsFile): string | undefined {
  const rendered = control
    ? `(() => { try { return document.querySelector(${JSON.stringify(control)}) } catch { return true } })() && `
    : '';
  return appliedWhen && `${rendered}((value) => (typeof value === 'function' ? value() : value))(\n${appliedWhen}\n)`;
}

export function customMutant(mutation: Mutation, file: MutationsFile, tests: SuiteTest[], root: string): Mutant {
  const { id, what = id, expectedCatchers = [], specs = file.specs } = mutation;
  const check = checkOf(mutation, file);
  const job = { initScripts: injection(mutation), checks: check ? { [id]: check } : undefined };
  const mutant: Mutant = {
    id,
    family: 'custom',
    operator: 'custom',
    what,
    expectedCatchers,
    definition: digest(job),
    covers: [],
    fault: () => ({ job, proof: check ? 'page' : 'none' }),
  };
  const own = testsIn(specs, tests, root, file.name);
  const unmatched = expectedCatchers.find(
    (part) => !own.some((test) => isExpected({ ...mutant, expectedCatchers: [part] }, test)),
  );
  if (unmatched !== undefined) {
    const nearest = closest(
      unmatched,
      own.map(({ title }) => title),
    );
    throw new AchillesError(
      'BAD_FILE',
      `${file.name}: no test of "${id}" has "${unmatched}" in its title.`,
      `The nearest is "${nearest}".`,
    );
  }
  return {
    ...mutant,
    covers: own.map((test) => ({ test: test.id, odds: isExpected(mutant, test) ? 1 : 0.1, place: test.place })),
  };
}
