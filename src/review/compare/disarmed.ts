import type { Change } from '../change';
import type { Assertion } from '../playwright/traced-test';
import type { Site } from '../trace/value';
import { standingOf, type Standing } from './standing';

/** The assertions that this cause has come to keep from failing their test. */
export function* newlyDisarmed(
  { tests, edits }: Change,
  cause: keyof Omit<Standing, 'conditions'>,
): Iterable<{ assertion: Assertion; sites: Site[] }> {
  for (const { kept, added } of tests) {
    for (const { before, after } of [...kept, ...added.map((after) => ({ before: undefined, after }))]) {
      const standing = standingOf(after);
      const site = standing[cause];
      if (!site || (standing.unreachable && (cause !== 'unreachable' || !before))) continue;
      const isNew = before ? !standingOf(before)[cause] : edits.added(site);
      if (isNew)
        yield { assertion: after, sites: cause === 'unawaited' ? [site] : [after.site, site, ...after.flow.via] };
    }
  }
}
