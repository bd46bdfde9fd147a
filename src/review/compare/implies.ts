import { showClaim, type Claim } from '../playwright/claim';
import { matches } from '../playwright/config';
import { show, showAll } from '../trace/show';
import { field, isNothing, NOTHING, numberOf, stringOf, truthOf, type Value } from '../trace/value';

/** Options that let more pass, the more so the larger they are. */
export const TOLERANCES = ['ignoreCase', 'maxDiffPixels', 'maxDiffPixelRatio', 'threshold', 'mask'];

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
};

/** Whenever `strong` holds of a subject, so does `weak`. False where that cannot be shown. */
export function implies(strong: Claim, weak: Claim): boolean {
  if (showClaim(strong) === showClaim(weak)) return true;
  if (!isAsStrict(strong, weak)) return false;
  if (strong.negated && weak.negated) return follows(weak, strong);
  if (strong.negated) return false;
  return weak.negated ? rulesOut(strong, weak) : follows(strong, weak);
}

/** It passes when there is no such element, so a locator that matches less makes it weaker. */
export function passesOnNothing(claim: Claim): boolean {
  const { property, relation, negated, expected } = claim;
  if (property !== 'count' && property !== 'length') return negated;
  const bound = numberOf(expected[0]);
  return (
    bound === undefined || (relation.endsWith('equals') ? bound === 0 : COMPARISONS[relation]?.(0, bound)) !== negated
  );
}

function isAsStrict(strong: Claim, weak: Claim): boolean {
  const names = [strong.options, weak.options].flatMap((options) =>
    options.kind === 'object' ? [...options.fields.keys()] : [],
  );
  return names.every((name) => {
    const [now, then] = [field(strong.options, name) ?? NOTHING, field(weak.options, name) ?? NOTHING];
    if (show(now) === show(then)) return true;
    if (!TOLERANCES.includes(name) || weak.negated) return false;
    return truthOf(now) === false || (numberOf(now) ?? NaN) <= (numberOf(then) ?? NaN);
  });
}

/** Of two claims taken as not negated. */
function follows(strong: Claim, weak: Claim): boolean {
  const [value = NOTHING] = strong.expected;
  const [wanted = NOTHING] = weak.expected;
  if (strong.property !== weak.property)
    return weak.property === 'attached' && !passesOnNothing({ ...strong, negated: false });
  const isEquality = strong.relation.endsWith('equals');
  if (showAll(strong.expected) === showAll(weak.expected)) {
    if (strong.relation === weak.relation || weak.relation === `${strong.relation}=`) return true;
    const isPrimitive = value.kind === 'literal' && weak.relation.endsWith('equals');
    if (isEquality && (isPrimitive || ['equals', 'contains', 'toMatchObject', '>=', '<='].includes(weak.relation)))
      return true;
    // With a pattern, `toHaveText` and `toContainText` are the same.
    if (value.kind === 'regex' && strong.relation === 'contains' && weak.relation === 'equals') return true;
  }
  if (weak.relation === 'toBeCloseTo' && show(value) === show(wanted)) {
    return isEquality || (strong.relation === weak.relation && digitsOf(strong) >= digitsOf(weak));
  }
  if (isEquality && weak.relation === 'equals' && fillsIn(value, wanted)) return true;
  if (weak.relation === 'toMatchObject')
    return (isEquality || strong.relation === weak.relation) && hasAllOf(value, wanted);
  if (weak.relation === 'toBeDefined')
    return (
      strong.relation === 'toBeTruthy' || (isEquality && truthOf(value) !== undefined && show(value) !== 'undefined')
    );
  if (isEquality) return satisfies(value, weak) === true;
  if (strong.relation === weak.relation && ['contains', 'verifyUrlContains'].includes(weak.relation))
    return includes(value, wanted);
  if (strong.relation === 'verifyUrl' && weak.relation === 'verifyUrlContains') return includes(value, wanted);
  if (strong.relation === 'contains' && show(wanted) === '/\\S/') return Boolean(stringOf(value)?.trim());
  return isWithinBound(strong, weak);
}

function rulesOut(strong: Claim, weak: Claim): boolean {
  const [value = NOTHING] = strong.expected;
  if (!strong.relation.endsWith('equals')) return false;
  if (strong.property === 'count' && numberOf(value) === 0 && ['visible', 'attached'].includes(weak.property))
    return true;
  if (weak.property === 'empty') return ['text', 'value'].includes(strong.property) && Boolean(stringOf(value)?.trim());
  return strong.property === weak.property && satisfies(value, weak) === false;
}

/** Whether the claim, taken as not negated, holds of this very value. Undefined when that is not known. */
function satisfies(value: Value, { relation, expected: [wanted = NOTHING], property }: Claim): boolean | undefined {
  if (relation === 'toBeTruthy') return value.kind === 'regex' ? undefined : truthOf(value);
  if (relation === 'contains' && includes(value, wanted)) return true;
  if (value.kind !== 'literal') return undefined;
  const text = stringOf(value);
  const isPattern = wanted.kind === 'regex' && (relation === 'contains' || (relation === 'equals' && property !== ''));
  if (isPattern) return text === undefined ? undefined : matches(wanted, text);
  if (wanted.kind !== 'literal') return undefined;
  if (relation.endsWith('equals')) return value.value === wanted.value;
  if (relation === 'contains') return text === undefined ? undefined : false;
  return typeof value.value === 'number' ? COMPARISONS[relation]?.(value.value, Number(wanted.value)) : undefined;
}

function includes(whole: Value, part: Value): boolean {
  if (whole.kind === 'array') return whole.items.some((item) => show(item) === show(part));
  const text = stringOf(part);
  const pieces = whole.kind === 'template' ? whole.parts : [whole];
  return pieces.some((piece) => show(piece) === show(part) || (text !== undefined && stringOf(piece)?.includes(text)));
}

function digitsOf({ expected: [, digits] }: Claim): number {
  return digits ? (numberOf(digits) ?? NaN) : 2;
}

/** `pattern` is `value`, but for `expect.any(…)` and its like in some places. */
function fillsIn(value: Value, pattern: Value): boolean {
  if (show(value) === show(pattern)) return true;
  if (value.kind === 'literal') {
    const type = typeof value.value;
    return [`expect.any(${type})`, ...(isNothing(value) ? [] : ['expect.anything()'])].includes(
      show(pattern).toLowerCase(),
    );
  }
  if (value.kind !== 'object' || pattern.kind !== 'object' || value.fields.size !== pattern.fields.size) return false;
  return (
    show(pattern).includes('expect.any') &&
    [...pattern.fields].every(([name, part]) => fillsIn(value.fields.get(name) ?? NOTHING, part))
  );
}

function hasAllOf(whole: Value, part: Value): boolean {
  if (whole.kind !== 'object' || part.kind !== 'object') return show(whole) === show(part);
  return [...part.fields].every(([name, value]) => hasAllOf(whole.fields.get(name) ?? NOTHING, value));
}

function isWithinBound(strong: Claim, weak: Claim): boolean {
  const [tight, loose] = [strong, weak].map(({ relation, property, expected }) => {
    // A count has no fractions, so more than 0 is at least 1.
    const step = relation.length === 1 ? (['count', 'length'].includes(property) ? 1 : 1e-9) : 0;
    return (numberOf(expected[0]) ?? NaN) * (relation.startsWith('>') ? 1 : -1) + step;
  });
  return strong.relation in COMPARISONS && strong.relation[0] === weak.relation[0] && Number(tight) >= Number(loose);
}
