import {
  traverseFast,
  type CallExpression,
  type Node,
  type OptionalCallExpression,
  type StringLiteral,
  type TemplateLiteral,
} from '@babel/types';
import { stringLiteral } from '../../plan/literal';
import { escapeRegExp } from '../../project/escape-reg-exp';
import { parseCode } from '../../project/parse-code';
import { readTextFile } from '../../project/text-file';
import type { Place } from '../../runner/suite';
import type { Edit } from './edit';

export type CallNode = CallExpression | OptionalCallExpression;
type Literal = StringLiteral | TemplateLiteral;

export interface Code {
  file: string;
  text: string;
  calls: CallNode[];
  /** The strings that are given a name: by a variable, a field, a property or a default. */
  named: Literal[];
}

const read = new Map<string, Code>();

function isLiteral(node: Node | null | undefined): node is Literal {
  return node?.type === 'StringLiteral' || node?.type === 'TemplateLiteral';
}

export function codeOf(file: string): Code {
  const known = read.get(file);
  if (known) return known;
  const code: Code = { file, text: readTextFile(file) ?? '', calls: [], named: [] };
  read.set(file, code);
  if (!/\.[cm]?[jt]sx?$/.test(file)) return code;
  traverseFast(parseCode(code.text, file), (node) => {
    if (node.type === 'CallExpression' || node.type === 'OptionalCallExpression') code.calls.push(node);
    const { init, value, right, initializer, body, argument } = node as unknown as Record<string, Node | undefined>;
    const given =
      node.type === 'BinaryExpression' ? undefined : (init ?? value ?? right ?? initializer ?? body ?? argument);
    const bare = given?.type === 'TSAsExpression' ? given.expression : given;
    if (isLiteral(bare)) code.named.push(bare);
  });
  return code;
}

export function nameNodeOf({ callee }: CallNode): Node {
  return callee.type === 'MemberExpression' || callee.type === 'OptionalMemberExpression' ? callee.property : callee;
}

/** A stack frame points at a call's name, or at the start of the expression that ends in it. */
export function callAt({ file, line, column }: Place, method?: string): { code: Code; call: CallNode } | undefined {
  const code = codeOf(file);
  const distance = (call: CallNode): number => {
    const { start } = nameNodeOf(call).loc ?? {};
    return start?.line === line ? Math.abs(start.column + 1 - column) : call.loc?.start.line === line ? 1000 : Infinity;
  };
  const isNamed = (call: CallNode): boolean =>
    method === undefined || (nameNodeOf(call) as { name?: string }).name === method;
  const [call] = code.calls
    .filter((candidate) => isNamed(candidate) && distance(candidate) < Infinity)
    .sort((a, b) => distance(a) - distance(b));
  return call && { code, call };
}

export function textOf({ text }: Code, { start, end }: Node): string {
  return text.slice(start ?? 0, end ?? 0);
}

/** What each `${…}` must have been for the literal to give this value. Nothing if it cannot give it. */
function partsOf(literal: Literal, value: string): string[] | undefined {
  if (literal.type === 'StringLiteral') return literal.value === value ? [] : undefined;
  const fixed = literal.quasis.map((quasi) => quasi.value.cooked ?? '');
  if (!fixed.join('').trim()) return undefined;
  return new RegExp(`^${fixed.map(escapeRegExp).join('(.*?)')}$`, 's').exec(value)?.slice(1);
}

function literalsIn(call: CallNode): Literal[] {
  const literals: Literal[] = [];
  for (const argument of call.arguments) {
    if (!/Function/.test(argument.type))
      traverseFast(argument, (node) => void (isLiteral(node) && literals.push(node)));
  }
  return literals;
}

/** Where a string that a call was given is written: in the call, in a call that led to it, or under a name in one of the files. */
export function findLiteral(
  value: string,
  stack: Place[],
  files: string[],
): { code: Code; literal: Literal } | undefined {
  const giving = (code: Code, literals: Literal[]): { code: Code; literal: Literal }[] =>
    literals.flatMap((literal) => (partsOf(literal, value) ? { code, literal } : []));
  const inCalls = stack.flatMap((place) => callAt(place) ?? []).map(({ code, call }) => giving(code, literalsIn(call)));
  const named = (among: string[]): ReturnType<typeof giving> =>
    [...new Set(among)].map(codeOf).flatMap((code) => giving(code, code.named));
  const stackFiles = stack.map(({ file }) => file);
  const found = [...inCalls, named(stackFiles.slice(0, 1)), named([...stackFiles, ...files])].find(
    (some) => some.length,
  );
  return found?.length === 1 ? found[0] : undefined;
}

/** A string in the quotes that the file uses at this place. */
export function quoted(value: string, quote: string): string {
  if (quote === '"' && !value.includes('"')) return JSON.stringify(value);
  return stringLiteral(value);
}

/** Nothing if the literal is a template whose parameters the new value does not have. */
export function editLiteral(code: Code, literal: Literal, before: string, after: string): Edit | undefined {
  const edit = { file: code.file, start: literal.start ?? 0, end: literal.end ?? 0, before: textOf(code, literal) };
  if (literal.type === 'StringLiteral') return { ...edit, after: quoted(after, edit.before.charAt(0)) };
  const parts = partsOf(literal, before) ?? [];
  const fixed = new RegExp(`^(.*?)${parts.map((part) => `${escapeRegExp(part)}(.*?)`).join('')}$`, 's')
    .exec(after)
    ?.slice(1);
  // A short value such as "1" may also stand in the new text by chance.
  if (!fixed || parts.some((part) => !part || after.split(part).length !== before.split(part).length)) return undefined;
  const holes = literal.expressions.map((expression) => `\${${textOf(code, expression)}}`);
  return {
    ...edit,
    after: `\`${fixed.map((text, index) => text.replace(/[\\`]|\$(?=\{)/g, '\\$&') + (holes[index] ?? '')).join('')}\``,
  };
}
