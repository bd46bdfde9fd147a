import { traverseFast, type Node } from '@babel/types';
import type { Selector } from '../../repository/address';
import type { Link } from '../../runner/inside/links';
import { stepsFor, type Step } from './calls';
import { callAt, editLiteral, findLiteral, nameNodeOf, quoted, textOf, type CallNode, type Code } from './code';
import type { Edit } from './edit';

function source(value: unknown, quote: string): string | undefined {
  if (typeof value === 'string') return quoted(value, quote);
  if (!value || typeof value !== 'object') return String(value);
  if ('$regex' in value) return String(new RegExp(...(value.$regex as [string, string])));
  if ('$locator' in value) return undefined;
  const fields = Object.entries(value).map(([key, item]) => [key, source(item, quote)]);
  return fields.every(([, text]) => text) ? `{ ${fields.map((field) => field.join(': ')).join(', ')} }` : undefined;
}

function isWrittenOut({ arguments: given }: CallNode): boolean {
  let plain = true;
  const visit = (node: Node): void => {
    if (node.type === 'ObjectProperty') plain &&= !node.shorthand && node.value.type.endsWith('Literal');
    else if (node.type === 'TemplateLiteral') plain &&= !node.expressions.length;
    else plain &&= /Literal$|^(ObjectExpression|Identifier|TemplateElement)$/.test(node.type);
  };
  for (const argument of given) {
    plain &&= argument.type !== 'Identifier';
    traverseFast(argument, visit);
  }
  return plain;
}

function rewrittenCall(code: Code, call: CallNode, steps: Step[]): Edit | undefined {
  const quote = textOf(code, call.arguments[0] ?? call).charAt(0);
  const calls = steps.map(({ method, args }) => ({ method, texts: args.map((arg) => source(arg, quote)) }));
  if (!isWrittenOut(call) || calls.some(({ texts }) => texts.includes(undefined))) return undefined;
  const [start, end] = [nameNodeOf(call).start ?? 0, call.end ?? 0];
  return {
    file: code.file,
    start,
    end,
    before: code.text.slice(start, end),
    after: calls.map(({ method, texts }) => `${method}(${texts.join(', ')})`).join('.'),
  };
}

/** The strings that differ between two calls. Nothing if they differ in more than strings. */
function changedStrings(before: unknown, after: unknown): [string, string][] | undefined {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  if (typeof before === 'string' && typeof after === 'string') return [[before, after]];
  if (!before || !after || typeof before !== 'object' || typeof after !== 'object') return undefined;
  const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
  const changes = [...keys].map((key) =>
    changedStrings(Reflect.get(before, key) || undefined, Reflect.get(after, key) || undefined),
  );
  return changes.includes(undefined) ? undefined : (changes.flat() as [string, string][]);
}

/** The edits that make the link's code give this selector. `isCall` is false for a string that was passed to an action. */
export function editLink(link: Link, selector: Selector, files: string[], isCall: boolean): Edit[] | undefined {
  const steps = stepsFor(selector, link);
  const [only] = steps ?? [];
  const [place] = link.stack;
  if (!steps || !place) return undefined;
  const strings = steps.length === 1 && only?.method === link.method ? changedStrings(link.args, only.args) : undefined;
  if (strings) {
    const edits = strings.map(([before, after]) => {
      const found = findLiteral(before, link.stack, files);
      return found && editLiteral(found.code, found.literal, before, after);
    });
    return edits.includes(undefined) ? undefined : (edits as Edit[]);
  }
  const found = isCall ? callAt(place, link.method) : undefined;
  const edit = found && rewrittenCall(found.code, found.call, steps);
  return edit && [edit];
}
