import { isBroughtBy } from '../compare/actions';
import { isRaised } from '../compare/amounts';
import { configured, raisedSettings } from '../compare/limits';
import { actionsOf, type Action, type TracedTest } from '../playwright/traced-test';
import { show } from '../trace/show';
import { field, literal, NOTHING, type Site, type Value } from '../trace/value';
import { sitesOf, type Objection, type Rule } from './rule';
import { quote, showAssertion } from './wording';

const ADVICE = 'A pass on retry hides a flake: find its cause.';

const OPTIONS = ['retries', 'maxRetries'];

export const raisedRetries: Rule = {
  name: 'raised-retries',
  *check(change) {
    for (const test of change.tests) {
      for (const option of OPTIONS) {
        const usual = configured(change, test.after.file, option) ?? literal(0);
        const [old, now] = [lastSetting(test.before, option), lastSetting(test.after, option)];
        const [before = usual, after = usual] = [old, now].map((action) => field(action?.args.at(-1), option));
        const cause = now ?? old;
        if (
          cause &&
          isBroughtBy(test, cause, change.edits) &&
          isRaised(before, after, { usual, zeroIsEndless: false })
        ) {
          yield raised(before, after, [now && after.site, ...sitesOf(cause)]);
        }
      }
      for (const { before, after } of test.kept) {
        if (!after.flow.retried || before.flow.retried) continue;
        yield { sites: [after.flow.retried], message: `${showAssertion(after)} is now retried by toPass. ${ADVICE}` };
      }
    }
    for (const { before, after, sites } of raisedSettings(change, 'retries', 0, false))
      yield raised(before, after, sites);
  },
};

function lastSetting(test: TracedTest | undefined, option: string): Action | undefined {
  return actionsOf(test).findLast(
    ({ name, args }) =>
      (option !== 'retries' || name === 'test.describe.configure') && field(args.at(-1) ?? NOTHING, option),
  );
}

function raised(before: Value, after: Value, sites: (Site | undefined)[]): Objection {
  return { sites, message: `Retries went from ${quote(show(before))} to ${quote(show(after))}. ${ADVICE}` };
}
