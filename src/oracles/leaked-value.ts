import type { PageElement } from '../element/view';
import type { Oracle } from './oracle';

const LEAKED = /(?<![A-Za-z_"'“‘`])(NaN|undefined)(?![a-z_"'”’`])|\[object Object\]/;
/** A sentence that speaks of such a value, as documentation does. */
const MENTIONED =
  /\b(is|are|be|or|and|not|as|an?|the|returns?|gives?|yields?|left|remains?|ignores?)\s(NaN|undefined)\b|\b(NaN|undefined)\s(is|or|and|values?|means|behaviou?r)\b/i;
/** "Your total is NaN" has the grammar of a mention, and is too short to be one. */
const FEWEST_WORDS_OF_PROSE = 7;

function leakIn({ text, field, inCode }: PageElement): string[] {
  const shown =
    field && field.type !== 'textarea' && field.type !== 'select' && !/checkbox|radio/.test(field.type)
      ? field.value
      : text;
  if (inCode || !LEAKED.test(shown)) return [];
  return MENTIONED.test(shown) && shown.split(' ').length >= FEWEST_WORDS_OF_PROSE ? [] : [shown];
}

export const leakedValue: Oracle = {
  name: 'leaked-value',
  check: ({ view }) =>
    view.elements
      .flatMap(leakIn)
      .sort((a, b) => a.length - b.length)
      .slice(0, 1)
      .map((text) => ({ title: `The page shows ${LEAKED.exec(text)?.[0]}`, observed: text.slice(0, 120) })),
};
