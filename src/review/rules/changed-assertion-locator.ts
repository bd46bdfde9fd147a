import { sitesOf, type Rule } from './rule';
import { quote } from './wording';

export const changedAssertionLocator: Rule = {
  name: 'changed-assertion-locator',
  *check({ tests }) {
    for (const { after, differences } of tests.flatMap(({ kept }) => kept)) {
      for (const { kind, site, before: old, after: now } of differences) {
        const message = `The locator of an assertion went from ${quote(old)} to ${quote(now)}, and no fingerprint shows that it finds the same element.`;
        if (kind === 'element') yield { sites: [site, ...sitesOf(after)], message };
      }
    }
  },
};
