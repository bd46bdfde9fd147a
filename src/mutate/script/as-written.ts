import { isExpression, traverseFast, type Node } from '@babel/types';
import { parseCode } from '../../project/parse-code';
import type { Mutant } from '../mutant';
import { shortened } from './sites';

type Code = NonNullable<Mutant['code']>;

const trees = new Map<string, Node[]>();

function expressionsIn(source: string, file: string): Node[] {
  const found = trees.get(source) ?? [];
  if (trees.has(source)) return found;
  trees.set(source, found);
  try {
    traverseFast(parseCode(source, file), (node) => void (isExpression(node) && found.push(node)));
  } catch {
    // A template, or another language. Its line is quoted instead.
  }
  return found;
}

/** The mutated expression as its author wrote it, which a source map gives only the start of. */
export function asWritten({ source, start, served }: Code): { what: string; end: Code['end'] } | undefined {
  if (!source || !served) return undefined;
  const kindOf = (type: string): string =>
    type.replace(/^(Optional|Chain)/, '').replace(/^(Await)?Expression$/, 'CallExpression');
  const here = expressionsIn(source, start.file).filter(
    ({ loc }) => loc?.start.line === start.line && loc.start.column === start.column - 1,
  );
  const node =
    here.find(({ type }) => kindOf(type) === kindOf(served.type)) ??
    here.findLast(({ type }) => type !== 'Identifier') ??
    here[0];
  if (!node?.loc) return undefined;
  // A minifier may swap the branches and negate the test.
  const isNegated =
    node.type === 'BinaryExpression' &&
    /^[!=]=/.test(node.operator) &&
    /^[!=]=/.test(served.operator ?? '') &&
    node.operator[0] !== served.operator?.[0];
  const what = isNegated ? served.what.replace(/true|false/, (value) => String(value === 'false')) : served.what;
  return {
    what: `\`${shortened(source.slice(node.start ?? 0, node.end ?? 0))}\` ${what}.`,
    end: { line: node.loc.end.line, column: node.loc.end.column + 1 },
  };
}
