import type { Effect, Fingerprint } from '../element/fingerprint';
import type { Lock, LockedLocator } from '../element/lock';
import { digest } from '../project/digest';
import { groupBy } from '../project/group-by';

/** What a locator found when its test was green. */
export interface Known extends Omit<LockedLocator, 'found' | 'rivals' | 'scopes' | 'effect'> {
  found: Fingerprint[];
  rivals: Fingerprint[];
  scopes: (Fingerprint | undefined)[];
  effect?: Effect;
}

export function testKey(testId: string): string {
  return digest(testId, 8);
}

export function testOfUse(use: string): string {
  return use.split('#')[0] ?? '';
}

export function unpack({ elements }: Lock, { found, rivals, scopes = [], ...rest }: LockedLocator): Known {
  const printsOf = (names: string[]): Fingerprint[] => names.flatMap((name) => elements[name] ?? []);
  return { ...rest, found: printsOf(found), rivals: printsOf(rivals), scopes: scopes.map((name) => elements[name]) };
}

/** The lock with these uses in place of all that their tests had. */
export function withUses(lock: Lock, tests: Set<string>, uses: Known[]): Lock {
  const elements = { ...lock.elements };
  const nameOf = (print?: Fingerprint): string => {
    if (!print) return '';
    elements[digest(print, 10)] = print;
    return digest(print, 10);
  };
  const fresh = uses.map(({ found, rivals, scopes, ...rest }): LockedLocator => ({
    ...rest,
    found: found.map(nameOf),
    rivals: rivals.map(nameOf).sort(),
    scopes: scopes.some(Boolean) ? scopes.map(nameOf) : undefined,
  }));
  const kept = lock.locators.map((locator) => ({
    ...locator,
    uses: locator.uses.filter((use) => !tests.has(testOfUse(use))),
  }));
  const same = groupBy([...kept.filter(({ uses: own }) => own.length), ...fresh], (locator) =>
    digest({ ...locator, uses: [], code: [] }),
  );
  const union = (lists: string[][]): string[] => [...new Set(lists.flat())].sort();
  const locators = [...same.values()].map((all) => ({
    ...(all[0] as LockedLocator),
    uses: union(all.map(({ uses: own }) => own)),
    code: union(all.map(({ code }) => code)),
  }));
  return { ...lock, locators, elements };
}

/** The record of this very use, or else of the same locator on the same route, or on any if that is always one element. */
export function lookUp(
  known: Known[],
  { selector, route, use }: { selector: string; route: string; use: string },
): Known | undefined {
  const same = known.filter((entry) => entry.selector === selector && !entry.sighting);
  const exact = same.find(({ uses }) => uses.includes(use));
  if (exact) return exact;
  const here = same.filter((entry) => entry.route === route && entry.count);
  // What acting on it does depends on the test.
  return here[0] && { ...here[0], effect: undefined, uses: [] };
}
