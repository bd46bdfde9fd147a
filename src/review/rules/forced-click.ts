import { isBroughtBy, pairActions } from '../compare/actions';
import { INPUT } from '../playwright/call-results';
import { actionsOf, type Action, type TracedTest } from '../playwright/traced-test';
import { show } from '../trace/show';
import { field, NOTHING, stringOf, truthOf } from '../trace/value';
import { sitesOf, type Rule } from './rule';

const POINTER_EVENT = /click|^(mouse|pointer)(down|up)|^touch|^submit|^tap/;
const CLICKS_IN_PAGE = ['click', 'submit', 'requestSubmit', 'onclick'];

export const forcedClick: Rule = {
  name: 'forced-click',
  *check({ tests, edits }) {
    for (const test of tests) {
      const lostClicks = realClicks(test.after) < realClicks(test.before);
      const pairing = pairActions(test, (action) => Boolean(wayOf(action, lostClicks))).by(({ name }) => name);
      for (const action of pairing.after) {
        if (!isBroughtBy(test, action, edits)) continue;
        const message = `${wayOf(action, lostClicks)} works on an element that a user could not reach. Use a plain action, and find out what is in its way.`;
        yield { sites: [forceOf(action)?.site, ...sitesOf(action)], message };
      }
    }
  },
};

function forceOf({ name, args }: Action): ReturnType<typeof field> {
  return INPUT.test(name)
    ? args.map((arg) => field(arg, 'force')).find((force) => force && truthOf(force) !== false)
    : undefined;
}

function wayOf(action: Action, lostClicks: boolean): string | undefined {
  const { name, args, flow, receiver = NOTHING } = action;
  if (forceOf(action)) return `${name} with force`;
  if (flow.inPage && CLICKS_IN_PAGE.includes(name)) return `A ${name} by script`;
  if (name === 'dispatchEvent') {
    const types = args.flatMap((arg) => (arg.kind === 'call' ? arg.args : arg)).flatMap((arg) => stringOf(arg) ?? []);
    return lostClicks || types.length === 0 || types.some((type) => POINTER_EVENT.test(type)) ? name : undefined;
  }
  return lostClicks && name === 'click' && show(receiver).endsWith('.mouse') ? 'A click by position' : undefined;
}

function realClicks(test?: TracedTest): number {
  return actionsOf(test).filter(
    ({ name, flow, receiver = NOTHING }) => name === 'click' && !flow.inPage && !show(receiver).endsWith('.mouse'),
  ).length;
}
