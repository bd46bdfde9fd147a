import { newlyDisarmed } from '../compare/disarmed';
import type { Rule } from './rule';
import { showAssertion } from './wording';

export const unreachableAssertion: Rule = {
  name: 'unreachable-assertion',
  *check(change) {
    for (const { assertion, sites } of newlyDisarmed(change, 'unreachable')) {
      yield { sites, message: `${showAssertion(assertion)} can no longer be reached. Remove what bypasses it.` };
    }
  },
};
