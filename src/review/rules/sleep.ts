import { isBroughtBy, pairActions } from '../compare/actions';
import { isRaised } from '../compare/amounts';
import { raisedSettings } from '../compare/limits';
import type { Action } from '../playwright/traced-test';
import { show, textWithGaps } from '../trace/show';
import { NOTHING, numberOf, type Value } from '../trace/value';
import { sitesOf, type Rule } from './rule';

const SLEEPS = ['waitForTimeout', 'sleep', 'delay', 'sleep-promise'];
const WAITS_IN = ['Atomics', 'timers/promises.scheduler'];

export const sleep: Rule = {
  name: 'sleep',
  *check(change) {
    for (const test of change.tests) {
      const isNoLonger = (old: Action, now: Action): boolean =>
        !isRaised(durationOf(old), durationOf(now), { usual: NOTHING, zeroIsEndless: false });
      const pairing = pairActions(test, isSleep).by(
        () => '',
        (old, candidates) => candidates.find((now) => isNoLonger(old, now)),
      );
      for (const action of pairing.after) {
        if (!isBroughtBy(test, action, change.edits)) continue;
        const duration = durationOf(action);
        const sites = sitesOf(action);
        yield {
          sites: [sites.find((site) => change.edits.added(site)), duration.site, ...sites],
          message: `This sleeps${numberOf(duration) === undefined ? '' : ` for ${show(duration)} ms`}. Wait for what the page should show.`,
        };
      }
    }
    for (const { sites } of raisedSettings(change, 'use.launchOptions.slowMo', 0, false)) {
      yield { sites, message: 'slowMo sleeps at every action. Wait for what the page should show.' };
    }
  },
};

function isSleep({ name, receiver, args }: Action): boolean {
  if (/^(exec|spawn|execFile)(Sync)?$/.test(name)) return /^sleep\b/.test(textWithGaps(args[0] ?? NOTHING));
  // Waiting in the page for a clock is a sleep by another name.
  if (name === 'waitForFunction') return args.some((arg) => /\b(Date|performance)\.now\(/.test(show(arg)));
  const owner = receiver ? show(receiver) : 'globalThis';
  if (name === 'setTimeout') return /^(globalThis|global|window|timers.*)$/.test(owner);
  return SLEEPS.includes(name) || (name === 'wait' && WAITS_IN.includes(owner));
}

function durationOf({ name, args }: Action): Value {
  if (name === 'wait') return args.at(-1) ?? NOTHING;
  // A timer takes its callback first, unless it returns a promise.
  return (name === 'setTimeout' && args[0]?.kind !== 'literal' ? args[1] : undefined) ?? args[0] ?? NOTHING;
}
