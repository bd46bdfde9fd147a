import { sitesOf, type Rule } from './rule';
import { showAssertion } from './wording';

export const removedAssertion: Rule = {
  name: 'removed-assertion',
  *check({ tests, edits }) {
    for (const assertion of tests.flatMap(({ removed }) => removed)) {
      const sites = sitesOf(assertion);
      yield {
        sites: [sites.find((site) => edits.removed(site)), ...sites],
        message: `${showAssertion(assertion)} is gone. Put it back.`,
      };
    }
  },
};
