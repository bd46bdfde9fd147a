import { newlyDisarmed } from '../compare/disarmed';
import type { Rule } from './rule';
import { showAssertion } from './wording';

export const swallowedAssertion: Rule = {
  name: 'swallowed-assertion',
  *check(change) {
    for (const { assertion, sites } of newlyDisarmed(change, 'swallowed')) {
      yield { sites, message: `${showAssertion(assertion)} can fail without failing the test. Let its error through.` };
    }
  },
};
