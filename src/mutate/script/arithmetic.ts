import type { AnyNode } from 'acorn';
import { FACT } from '../page/order';
import { bare, type Change, type ScriptOperator } from './operator';

const OPPOSITE: Record<string, string> = { '+': '-', '-': '+', '*': '/', '/': '*' };
const ADVICE = 'Assert the exact number that the page shows.';

function isText(wrapped: AnyNode): boolean {
  const node = bare(wrapped);
  if (node.type === 'BinaryExpression' && node.operator === '+') return isText(node.left) || isText(node.right);
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');
}

export const arithmetic: ScriptOperator = {
  name: 'arithmetic',
  changes(node, [parent], textOf): Change[] {
    if (node.type === 'UpdateExpression') {
      const opposite = node.operator === '++' ? '--' : '++';
      const code = node.prefix ? opposite + textOf(node.argument) : textOf(node.argument) + opposite;
      // The counter of a loop would run the wrong way for ever.
      if (parent?.type === 'ForStatement') return [];
      return [
        {
          node,
          code,
          what: `has ${opposite} in place of ${node.operator}`,
          advice: ADVICE,
          watch: 'value',
          matters: () => true,
          sign: /\+\+|--|[-+]=/,
        },
      ];
    }
    if (node.type !== 'BinaryExpression' && node.type !== 'AssignmentExpression') return [];
    const { left, right, operator } = node;
    const [, symbol = '', assigns = ''] = /^([-+*/])(=?)$/.exec(operator) ?? [];
    if (!symbol || isText(left) || isText(right) || parent?.type === 'ForStatement') return [];
    const opposite = `${OPPOSITE[symbol]}${assigns}`;
    return [
      {
        node,
        code: `${textOf(left)} ${opposite} ${textOf(right)}`,
        what: `has ${opposite} in place of ${operator}`,
        advice: ADVICE,
        watch: { left: assigns ? undefined : left, right },
        matters: (facts) =>
          Boolean(facts & (/[-+]/.test(symbol) ? FACT.notZero : FACT.notOne)) || !(facts & FACT.numbers),
        // Otherwise it joins text.
        makesSense: (facts) => symbol !== '+' || Boolean(facts & FACT.numbers),
        sign: new RegExp(`[${symbol}]`),
      },
    ];
  },
};
