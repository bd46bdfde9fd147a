import type { AnyNode } from 'acorn';
import { FACT } from '../page/order';
import { bare, isStatement, type Change, type ScriptOperator } from './operator';

const SIGN = /\b(if|else|show|when|unless|case)\b|If\b|[?&|!=<>]/;
const EQUALITY = /^[!=]==?$/;

function always(node: AnyNode, value: boolean, text: string): Change[] {
  if (bare(node).type === 'Literal') return [];
  return [
    {
      node,
      // It is still evaluated, so that only its value differs.
      code: `((${text}), ${value})`,
      shown: String(value),
      what: `is always ${value}`,
      advice: `Assert what the user sees in a case where it is ${!value}.`,
      watch: 'value',
      matters: (facts) => Boolean(facts & (value ? FACT.falsy : FACT.truthy)),
      sign: SIGN,
    },
  ];
}

/** `a && b` is made false as a whole, and true one part at a time. */
function ofTest(test: AnyNode, textOf: (node: AnyNode) => string): Change[] {
  const inner = bare(test);
  if (inner.type !== 'LogicalExpression' || inner.operator === '??')
    return [true, false].flatMap((value) => always(test, value, textOf(test)));
  const partsOf = (node: AnyNode): AnyNode[] =>
    node.type === 'LogicalExpression' && node.operator === inner.operator
      ? [node.left, node.right].flatMap(partsOf)
      : [node];
  const neutral = inner.operator === '&&';
  return [
    ...always(test, !neutral, textOf(test)),
    ...partsOf(inner).flatMap((part) => always(part, neutral, textOf(part))),
  ];
}

function isInTest(node: AnyNode, [parent, ...rest]: AnyNode[]): boolean {
  if (!parent) return false;
  if ('test' in parent) return parent.test === node;
  if (parent.type === 'LogicalExpression' && parent.left === node) return true;
  return /^(Logical|Parenthesized|Unary)Expression$/.test(parent.type) && isInTest(parent, rest);
}

export const condition: ScriptOperator = {
  name: 'condition',
  changes(node, parents, textOf) {
    if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') return ofTest(node.test, textOf);
    if (isInTest(node, parents)) return [];
    // `a && b` guards `b`, and so does `a || b` as a statement. Elsewhere `a || b` gives a default.
    if (node.type === 'LogicalExpression')
      return node.operator === '&&' || (node.operator === '||' && isStatement(node, parents))
        ? ofTest(node.left, textOf)
        : [];
    return node.type === 'BinaryExpression' && EQUALITY.test(node.operator) ? ofTest(node, textOf) : [];
  },
};
