import { pendingOf, promise } from '../trace/promises';
import {
  array,
  field,
  isNothing,
  literal,
  NOTHING,
  numberOf,
  operation,
  stringOf,
  truthOf,
  without,
} from '../trace/value';
import type { Call, Value } from '../trace/value';
import { claimOf, type Claim } from './claim';
import { PAGE } from './entries';
import { record } from './expect-api';
import type { Recording } from './traced-test';

const ON_PAGE: Record<string, string> = {
  verifyUrl: 'verifyUrl',
  verifyUrlContains: 'verifyUrlContains',
  verifyPageTitle: 'toHaveTitle',
  verifyPageContainsText: 'toContainText',
  verifyRequest: 'verifyRequest',
  verifyStored: 'verifyStored',
};

const ON_ELEMENT: Record<string, string> = {
  verifyPresence: 'toBeVisible',
  verifyAbsence: 'toBeHidden',
  verifyText: 'toHaveText',
  verifyTextContains: 'toContainText',
  verifyInputValue: 'toHaveValue',
  verifyAttribute: 'toHaveAttribute',
  verifyClass: 'toContainClass',
};

const BOUNDS: Record<string, string> = {
  exactly: 'equals',
  greaterThan: '>',
  greaterThanOrEqual: '>=',
  lessThan: '<',
  lessThanOrEqual: '<=',
};

export type Locate = (element: Value, page: Value, options?: Value) => Value;

export function isVerifyingStep(name: string, args: Value[]): boolean {
  return /^verify[A-Z]/.test(name) || (/^(accept|dismiss)Dialog$/.test(name) && Boolean(field(args[1], 'message')));
}

/** Records the assertions of a step. Its callbacks have been followed, and stand in `args` as operations. */
export function verify(recording: Recording, receiver: Value, name: string, call: Call, locate: Locate): Value {
  const { site, flow } = call;
  const args = call.args.filter((arg) => !(arg.kind === 'operation' && arg.operator === '=>'));
  const isBareTimeout = name === 'verifyState' && numberOf(args[3]) !== undefined;
  const timeout = isBareTimeout ? args[3] : args.map((arg) => field(arg, 'timeout')).findLast(Boolean);
  const results = claimsOf(receiver, name, args, locate).map((claim) =>
    record(recording, { name, claim, site, flow, timeout }, true),
  );
  return promise(NOTHING, pendingOf(array(results)));
}

function claimsOf(receiver: Value, name: string, args: Value[], locate: Locate): Claim[] {
  const meaningful = (values: Value[]): Value[] =>
    values
      .map((value) => without(value, 'timeout', 'row', 'negated', 'notEmpty'))
      .filter((value) => !isNothing(value) && !(value.kind === 'object' && value.fields.size === 0));
  if (name.endsWith('Dialog'))
    return [claimOf(operation(name), 'toContainText', [field(args[0], 'message') ?? NOTHING])];
  if (ON_PAGE[name]) return [claimOf(PAGE, ON_PAGE[name], meaningful(args))];
  const [element, page, ...rest] = args;
  if (!element || !page) return [claimOf(receiver, name, meaningful(args))];
  const subject = locate(
    element,
    page,
    rest.findLast((arg) => field(arg, 'row')),
  );
  const expected = meaningful(rest);
  const [first] = expected;
  if (name === 'verifyCount' && first?.kind === 'object') {
    return [...first.fields]
      .filter(([, bound]) => !isNothing(bound))
      .map(([key, bound]) => ({ ...claimOf(subject, 'toHaveCount', [bound]), relation: BOUNDS[key] ?? key }));
  }
  const state = name === 'verifyState' && stringOf(first);
  if (state === 'unchecked') return [claimOf(subject, 'toBeChecked', [], true)];
  if (state) return [claimOf(subject, `toBe${state.charAt(0).toUpperCase()}${state.slice(1)}`, [])];
  if (name === 'verifyText' && !first)
    return [claimOf(subject, 'toHaveText', [{ kind: 'regex', pattern: '\\S', flags: '' }])];
  const negated = truthOf(field(rest.at(-1), 'negated') ?? literal(false)) ?? true;
  return [claimOf(subject, ON_ELEMENT[name] ?? name, expected, negated)];
}
