import { FACT } from '../page/order';
import type { ScriptOperator } from './operator';

const MOVED: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };

export const boundary: ScriptOperator = {
  name: 'boundary',
  changes(node, _parents, textOf) {
    if (node.type !== 'BinaryExpression' || !MOVED[node.operator]) return [];
    const { left, right, operator } = node;
    return [
      {
        node,
        code: `${textOf(left)} ${MOVED[operator]} ${textOf(right)}`,
        what: `has ${MOVED[operator]} in place of ${operator}`,
        advice: 'Test the case where both sides are equal, and assert its result.',
        watch: { left, right },
        matters: (facts) => Boolean(facts & FACT.equal),
        sign: /[<>]/,
      },
    ];
  },
};
