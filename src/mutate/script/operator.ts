import type { AnyNode } from 'acorn';

/** One change to one expression. */
export interface Change {
  node: AnyNode;
  /** The code that takes its place. */
  code: string;
  /** For people, where that differs. */
  shown?: string;
  /** Completes a sentence that begins with the expression. */
  what: string;
  advice: string;
  /** What to watch in the green run: the expression's value, the moment before it runs, or its operands. */
  watch: 'value' | 'start' | { left?: AnyNode; right: AnyNode };
  /** Whether the change would have made a difference, given what the probe saw in a test. */
  matters: (facts: number) => boolean;
  /** Whether it is a fault at all, given what the probe saw in all tests. */
  makesSense?: (facts: number) => boolean;
  /** What the original line must show. Compilers add code that nobody wrote. */
  sign: RegExp;
}

export interface ScriptOperator {
  name: string;
  /** `parents` begins with the nearest. Parentheses are nodes too. */
  changes: (node: AnyNode, parents: AnyNode[], textOf: (node: AnyNode) => string) => Change[];
}

export function bare(node: AnyNode): AnyNode {
  return node.type === 'ParenthesizedExpression' ? bare(node.expression) : node;
}

/** Whether the value of the expression goes unused. Minifiers join statements with commas. */
export function isStatement(node: AnyNode, [parent, ...rest]: AnyNode[]): boolean {
  if (parent?.type === 'ExpressionStatement') return true;
  if (parent?.type === 'SequenceExpression' && parent.expressions.at(-1) !== node) return true;
  return (
    (parent?.type === 'SequenceExpression' || parent?.type === 'ParenthesizedExpression') && isStatement(parent, rest)
  );
}
