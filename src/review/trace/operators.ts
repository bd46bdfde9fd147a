import { literal, operation, stringOf, truthOf, type Site, type Value } from './value';

const ON_NUMBERS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function not(value: Value): Value {
  const truth = truthOf(value);
  if (truth !== undefined) return literal(!truth);
  return value.kind === 'operation' && value.operator === '!' ? (value.operands[0] ?? value) : operation('!', value);
}

export function choose(condition: Value, whenTrue: Value, whenFalse: Value): Value {
  const truth = truthOf(condition);
  if (truth === undefined) return operation('?', condition, whenTrue, whenFalse);
  return truth ? whenTrue : whenFalse;
}

export function allOf(values: Value[]): Value {
  return values.length > 1 ? operation('&&', ...values) : (values[0] ?? literal(true));
}

/** The parts are kept even when all are known, to tell later which of them changed. */
export function joinText(parts: Value[], site?: Site): Value {
  const known = parts.flatMap((part) => (part.kind === 'literal' ? String(part.value) : []));
  if (known.length < parts.length) return { kind: 'template', parts, site };
  return { kind: 'literal', value: known.join(''), parts, site };
}

export function unary(operator: string, value: Value, site: Site): Value {
  if (operator === '!') return not(value);
  if (operator === 'void') return literal(undefined);
  if (value.kind !== 'literal') return operation(operator, value);
  if (operator === 'typeof') return literal(typeof value.value);
  return operator === '-' ? literal(-Number(value.value), site) : operation(operator, value);
}

export function binary(operator: string, left: Value, right: Value, site: Site): Value {
  const isText = (value: Value): boolean => value.kind === 'template' || stringOf(value) !== undefined;
  if (operator === '+' && (isText(left) || isText(right))) return joinText([left, right], site);
  if (left.kind === 'literal' && right.kind === 'literal') {
    const [a, b] = [left.value, right.value];
    const compute = ON_NUMBERS[operator];
    if (compute && typeof a === 'number' && typeof b === 'number') return literal(compute(a, b), site);
    if (operator === '===' || operator === '!==') return literal((a === b) === (operator === '==='), site);
  }
  return { ...operation(operator, left, right), site };
}
