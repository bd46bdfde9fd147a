import type { Fingerprint } from '../element/fingerprint';
import type { Lock } from '../element/lock';
import { digest } from '../project/digest';
import { groupBy } from '../project/group-by';
import { testKey, testOfUse, withUses, type Known } from './known';
import type { Shared, TestRun } from './pass';

/** What surrounds an element changes with the app's data, and is no reason to rewrite the lock. */
function essenceOf(uses: Known[]): string {
  const own = ({ kind, tag, role, name, attributes, classes, target }: Fingerprint): string =>
    digest({ kind, tag, role, name, attributes, classes, target });
  const ofUse = ({ selector, route, found, rivals, effect, code }: Known): string =>
    digest([
      selector,
      route,
      code,
      effect?.writes,
      effect?.route,
      ...[found, rivals.filter(({ row }) => !row)].map((prints) => [...new Set(prints.map(own))].sort()),
    ]);
  return [...new Set(uses.map(ofUse))].sort().join();
}

/** The lock after these green runs. `all` are the tests that exist, if the whole suite was loaded. */
export function relock(
  { lock, known, rehearsal }: Shared,
  green: Map<string, TestRun>,
  sightings: Known[],
  all?: string[],
): Lock {
  const existing = all && new Set(all.map(testKey));
  const before = groupBy(
    known.filter(({ sighting }) => !sighting).flatMap((entry) => entry.uses.map((use) => ({ entry, use }))),
    ({ use }) => testOfUse(use),
  );
  const now = new Map(
    [...green].map(([id, { uses }]) => [
      testKey(id),
      uses.filter(({ sighting }) => !sighting).map(({ pieces, at, mended, ...use }): Known => use),
    ]),
  );
  const changed = [...now].filter(
    ([test, uses]) => essenceOf(uses) !== essenceOf((before.get(test) ?? []).map(({ entry }) => entry)),
  );
  const gone = [...before.keys()].filter((test) => existing && !existing.has(test));
  const plain = withUses(
    { ...lock, locators: lock.locators.filter(({ sighting }) => !sighting) },
    new Set([...changed.map(([test]) => test), ...gone]),
    changed.flatMap(([, uses]) => uses),
  );

  const checked = new Set(plain.locators.map(({ selector }) => selector));
  const earlier = known.filter(({ sighting, selector }) => sighting && checked.has(selector));
  const fresh = sightings.map(
    ({ pieces, at, mended, ...use }: Known & { pieces?: unknown; at?: unknown; mended?: unknown }): Known => use,
  );
  const oneEach = new Map([...fresh, ...earlier].map((entry) => [entry.selector, entry]));
  const isKept = ([test]: [string, unknown]): boolean => !existing || existing.has(test);
  const writes = Object.entries(rehearsal.saved).filter(([test]) => now.has(test) || test in lock.writes);
  const errors = [...green].map(([id, run]): [string, string[]] => [
    testKey(id),
    [...new Set([...(lock.errors[testKey(id)] ?? []), ...run.errors])].sort(),
  ]);
  return {
    ...withUses(plain, new Set(), [...oneEach.values()]),
    writes: Object.fromEntries(writes.filter(isKept)),
    errors: Object.fromEntries([...Object.entries(lock.errors), ...errors].filter(isKept)),
  };
}
