import { otherNumbers } from '../garble';
import { rewriteText } from '../page/rewrite-text';
import { checks, readsText, type DomOperator } from './operator';

/** In more text than this, a number is seldom what the test is about. */
const LONGEST_TEXT = 120;

export const wrongNumber: DomOperator = {
  name: 'wrong-number',
  showsInText: true,
  meet: (call, { name, text }) =>
    otherNumbers(text) !== text
      ? {
          what: `The number in ${name} is wrong.`,
          advice: 'Assert the number itself, with toHaveText.',
          warrants: checks(call) && text.length <= LONGEST_TEXT,
          odds: readsText(call) ? 0.7 : checks(call) ? 0.2 : 0.05,
        }
      : undefined,
  apply: (element, applied) => rewriteText(element, otherNumbers, applied),
};
