import { changedExpectation, claimChange } from '../compare/claims';
import { changedSnapshots } from '../compare/snapshots';
import { sitesOf, type Rule } from './rule';
import { quote, showAssertion, showCheck } from './wording';

const ADVICE = 'A person must confirm that the app was meant to change.';

export const changedExpectedValue: Rule = {
  name: 'changed-expected-value',
  *check(change) {
    for (const kept of change.tests.flatMap((test) => test.kept)) {
      const { before, after } = kept;
      if (claimChange(kept) === 'other') {
        yield {
          sites: [changedExpectation(kept), ...sitesOf(after)],
          message: `${showAssertion(before)} became ${showCheck(after)}. ${ADVICE}`,
        };
      }
      if (kept.reordered) {
        yield {
          sites: sitesOf(after),
          message: `${showAssertion(after)} now comes before the action that it followed. ${ADVICE}`,
        };
      }
      for (const { kind, site, before: old, after: now } of kept.differences) {
        if (kind !== 'text' && kind !== 'value') continue;
        const what = kind === 'text' ? 'The text in the locator of an assertion' : 'What an assertion checks';
        yield {
          sites: [site, ...sitesOf(after)],
          message: `${what} changed: ${quote(old)} became ${quote(now)}. ${ADVICE}`,
        };
      }
    }
    for (const file of changedSnapshots(change)) {
      const what = change.edits.after.files.has(file) ? 'changed' : 'was deleted';
      yield { sites: [{ file, line: 1, source: '' }], message: `This snapshot ${what}. ${ADVICE}` };
    }
  },
};
