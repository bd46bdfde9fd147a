import { changedExpectation, claimChange } from '../compare/claims';
import { TOLERANCES } from '../compare/implies';
import { raisedSettings } from '../compare/limits';
import { show } from '../trace/show';
import { sitesOf, type Rule } from './rule';
import { quote, showAssertion, showCheck } from './wording';

const DEFAULT_THRESHOLD = 0.2;
const SNAPSHOT_SETTINGS = [
  'ignoreSnapshots',
  ...['toHaveScreenshot', 'toMatchSnapshot'].flatMap((matcher) =>
    TOLERANCES.map((name) => `expect.${matcher}.${name}`),
  ),
];

export const loosenedAssertion: Rule = {
  name: 'loosened-assertion',
  *check(change) {
    for (const kept of change.tests.flatMap((test) => test.kept)) {
      const { before, after } = kept;
      if (claimChange(kept) === 'looser') {
        const message = `${showAssertion(before)} became ${showCheck(after)}, which can pass where that fails. Keep the old check.`;
        yield { sites: [changedExpectation(kept), ...sitesOf(after)], message };
      }
      if (after.soft && !before.soft) {
        yield {
          sites: sitesOf(after),
          message: `${showAssertion(after)} became soft, so the test goes on after it fails.`,
        };
      }
      for (const { kind, site, before: old, after: now } of kept.differences) {
        const message = `The locator of an assertion went from ${quote(old)} to ${quote(now)}, which lets more pass. Name the one element.`;
        if (kind === 'looser') yield { sites: [site, ...sitesOf(after)], message };
      }
    }
    for (const path of SNAPSHOT_SETTINGS) {
      for (const { after, sites } of raisedSettings(
        change,
        path,
        path.endsWith('threshold') ? DEFAULT_THRESHOLD : 0,
        false,
      )) {
        yield { sites, message: `${path} is now ${quote(show(after))}, so more snapshots pass.` };
      }
    }
  },
};
