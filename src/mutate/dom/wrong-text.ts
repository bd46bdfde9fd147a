import { otherLetters } from '../garble';
import { rewriteText } from '../page/rewrite-text';
import { checks, readsText, type DomOperator } from './operator';

export const wrongText: DomOperator = {
  name: 'wrong-text',
  showsInText: true,
  meet: (call, { name, text }) =>
    /\p{L}/u.test(text)
      ? {
          what: `The words of ${name} are wrong.`,
          advice: 'Assert what it says, with toHaveText or toContainText.',
          warrants: checks(call),
          odds: readsText(call) ? 0.95 : checks(call) ? 0.5 : 0.05,
        }
      : undefined,
  apply: (element, applied) => rewriteText(element, otherLetters, applied),
};
