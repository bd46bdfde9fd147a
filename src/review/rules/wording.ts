import type { Assertion } from '../playwright/traced-test';
import { resultOf } from '../trace/promises';
import { show, showAll } from '../trace/show';

const LONGEST_QUOTE = 120;

export function quote(code: string): string {
  const line = code.replace(/\s*\n\s*/g, ' ');
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}

export function showCheck({ name, claim }: Assertion): string {
  const isPlainlyNegated =
    claim.negated && !/Hidden|Disabled|Absence|Falsy|Undefined|verifyState|\.not|\.doesNot/.test(name);
  const relation = name === 'verifyCount' ? `${claim.relation} ` : '';
  const options = claim.options.kind === 'object' && claim.options.fields.size > 0 ? [claim.options] : [];
  const args =
    name === 'verifyState'
      ? `${claim.negated ? 'not ' : ''}${claim.property}`
      : showAll([...claim.expected, ...options]);
  return quote(`${isPlainlyNegated ? 'not.' : ''}${name}(${relation}${args})`);
}

export function showAssertion(assertion: Assertion): string {
  return `${showCheck(assertion)} on ${quote(show(resultOf(assertion.claim.subject)))}`;
}
