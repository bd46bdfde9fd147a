import { resultOf } from '../trace/promises';
import { show } from '../trace/show';
import {
  asMethodCall,
  field,
  literal,
  NOTHING,
  object,
  stringOf,
  truthOf,
  without,
  type Site,
  type Value,
} from '../trace/value';

/** What an assertion says, in one form for all the ways to write it. */
export interface Claim {
  subject: Value;
  /** What of the subject is checked, such as `text` or `visible`. Empty for the subject itself. */
  property: string;
  /** `equals`, `contains`, a sign such as `>`, `holds` for a state, or the name of any other matcher. */
  relation: string;
  negated: boolean;
  expected: Value[];
  options: Value;
  /** The reading whose promise it checks, in place of the result. */
  unawaited?: Site;
}

const MATCHERS: Record<string, [property: string, relation: string]> = {
  toBe: ['', 'equals'],
  toEqual: ['', 'equals'],
  toStrictEqual: ['', 'strictly equals'],
  toContain: ['', 'contains'],
  toMatch: ['', 'contains'],
  toBeGreaterThan: ['', '>'],
  toBeGreaterThanOrEqual: ['', '>='],
  toBeLessThan: ['', '<'],
  toBeLessThanOrEqual: ['', '<='],
  toHaveLength: ['length', 'equals'],
  toHaveCount: ['count', 'equals'],
  toHaveText: ['text', 'equals'],
  toContainText: ['text', 'contains'],
  toHaveValue: ['value', 'equals'],
  toHaveURL: ['URL', 'equals'],
  toHaveTitle: ['title', 'equals'],
  toHaveClass: ['class', 'equals'],
  toContainClass: ['class', 'contains'],
  toHaveAttribute: ['attribute', 'equals'],
};

const STATES = [
  'Visible',
  'Hidden',
  'Enabled',
  'Disabled',
  'Checked',
  'Editable',
  'Attached',
  'Focused',
  'InViewport',
  'Empty',
];
const OPPOSITES: Record<string, string> = { hidden: 'visible', disabled: 'enabled' };

/** Methods that read from the page, each with the property that it gives. */
export const READINGS = new Map([
  ['textContent', 'text'],
  ['innerText', 'text'],
  ['allTextContents', 'text'],
  ['allInnerTexts', 'text'],
  ['count', 'count'],
  ['inputValue', 'value'],
  ['getAttribute', 'attribute'],
  ['title', 'title'],
  ['url', 'URL'],
  ...STATES.map((state): [string, string] => [`is${state}`, state.toLowerCase()]),
]);

export function claimOf(subject: Value, matcher: string, args: Value[], negated = false): Claim {
  const last = args.at(-1);
  const takesOptions = /^to(Have(?!Property|Length)|ContainText|ContainClass|Match\w*Snapshot)/.test(matcher);
  const state = STATES.find((name) => matcher === `toBe${name}`)?.toLowerCase();
  const options = last?.kind === 'object' && (state || takesOptions) ? last : undefined;
  const [property, relation] = state
    ? [state, 'holds']
    : (Object.hasOwn(MATCHERS, matcher) && MATCHERS[matcher]) || ['', matcher];
  const expected = (options ? args.slice(0, -1) : args).map((arg) =>
    matcher === 'toMatchAriaSnapshot' ? dedented(arg) : arg,
  );
  const claim = { subject, property, relation, negated, expected, options: without(options ?? object(), 'timeout') };
  return [throughReading, withAttributeName, withPlainTruth, withOneNameForState].reduce(
    (made, step) => step(made),
    claim,
  );
}

export function showClaim({ property, relation, negated, expected, options }: Claim): string {
  return [property, negated, relation, ...expected.map(show), show(options)].join(' ');
}

/** `expect(await row.count()).toBe(2)` says the same as `expect(row).toHaveCount(2)`. */
function throughReading(claim: Claim): Claim {
  const { subject } = claim;
  if (claim.property) return claim;
  if (subject.kind === 'member' && subject.name === 'length')
    return { ...claim, subject: subject.object, property: 'length' };
  const reading = asMethodCall(resultOf(subject));
  const property = reading && READINGS.get(reading.method);
  if (!property) return claim;
  const name = property === 'attribute' ? reading.args.slice(0, 1) : [];
  const unawaited = subject.kind === 'promise' ? subject.value.site : undefined;
  return { ...claim, unawaited, subject: reading.receiver, property, expected: [...name, ...claim.expected] };
}

function withAttributeName(claim: Claim): Claim {
  const [name = NOTHING, ...expected] = claim.expected;
  if (claim.property !== 'attribute') return claim;
  const relation = claim.relation === 'equals' && expected.length === 0 ? 'toBeDefined' : claim.relation;
  return { ...claim, property: `attribute ${show(name)}`, relation, expected };
}

function withPlainTruth(claim: Claim): Claim {
  const { relation, negated, property, expected } = claim;
  if (relation === 'toBeFalsy') return withPlainTruth({ ...claim, relation: 'toBeTruthy', negated: !negated });
  if (relation === 'toBeUndefined') return { ...claim, relation: 'toBeDefined', negated: !negated };
  if (relation === 'toBeNull') return { ...claim, relation: 'equals', expected: [literal(null)] };
  if (!STATES.some((state) => state.toLowerCase() === property)) return claim;
  const truth =
    relation === 'toBeTruthy' || (relation.endsWith('equals') ? truthOf(expected[0] ?? NOTHING) : undefined);
  return truth === undefined ? claim : { ...claim, relation: 'holds', expected: [], negated: negated === truth };
}

function withOneNameForState(claim: Claim): Claim {
  if (claim.relation !== 'holds') return claim;
  const opposite = OPPOSITES[claim.property];
  if (opposite) return { ...claim, property: opposite, negated: !claim.negated };
  const flag = field(claim.options, claim.property);
  const truth = flag && truthOf(flag);
  if (truth === undefined) return claim;
  return { ...claim, negated: claim.negated === truth, options: without(claim.options, claim.property) };
}

function dedented(value: Value): Value {
  const lines = stringOf(value)
    ?.split('\n')
    .filter((line) => line.trim());
  if (!lines) return value;
  const indent = Math.min(...lines.map((line) => line.length - line.trimStart().length));
  return literal(lines.map((line) => line.slice(indent).trimEnd()).join('\n'), value.site);
}
