import type { AnyNode } from 'acorn';
import { bare, isStatement, type ScriptOperator } from './operator';

/** No user sees what these do, or they only load code. */
const PLUMBING = /^(console\.|(super|require|define|Object\.(defineProperty|freeze))$|__|\(0,)/;

function callIn(node: AnyNode): AnyNode {
  if (node.type === 'ChainExpression') return callIn(node.expression);
  return node.type === 'AwaitExpression' ? callIn(node.argument) : node;
}

export const removedCall: ScriptOperator = {
  name: 'removed-call',
  changes(node, parents, textOf) {
    const call = callIn(node);
    if (call.type !== 'CallExpression' || !isStatement(node, parents)) return [];
    const callee = bare(call.callee);
    const wrapsCode = /Function/.test(bare(callee.type === 'MemberExpression' ? callee.object : callee).type);
    if (wrapsCode || PLUMBING.test(textOf(call.callee))) return [];
    return [
      {
        node,
        code: 'undefined',
        shown: '',
        what: 'is never called',
        advice: 'Assert what this call changes for the user.',
        watch: 'start',
        matters: () => true,
        sign: /\(/,
      },
    ];
  },
};
