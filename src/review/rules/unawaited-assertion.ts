import { newlyDisarmed } from '../compare/disarmed';
import type { Rule } from './rule';
import { showAssertion } from './wording';

export const unawaitedAssertion: Rule = {
  name: 'unawaited-assertion',
  *check(change) {
    for (const { assertion, sites } of newlyDisarmed(change, 'unawaited')) {
      yield { sites, message: `${showAssertion(assertion)} is not awaited, so it cannot fail the test. Await it.` };
    }
  },
};
