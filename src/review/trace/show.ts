import type { Node } from '@babel/types';
import { digest } from '../../project/digest';
import type { Value } from './value';

// Values are built from values, so without a bound their text could double at every step.
const LONGEST = 300;
const LAYOUT = new Set(['start', 'end', 'loc', 'extra', 'typeAnnotation', 'returnType', 'typeParameters', 'shorthand']);

const shown = new WeakMap<Value | Node, string>();
const open = new Set<Value>();

/** The value as code. Two values are the same if this text is, however they were written. */
export function show(value: Value): string {
  const known = shown.get(value);
  if (known !== undefined) return known;
  if (open.has(value)) return 'itself';
  open.add(value);
  const full = write(value);
  open.delete(value);
  const text = full.length > LONGEST ? `${full.slice(0, LONGEST / 2)}…${digest(full)}` : full;
  // The code may still add to an array or an object.
  if (value.kind !== 'array' && value.kind !== 'object') shown.set(value, text);
  return text;
}

export function showAll(values: Value[]): string {
  return values.map(show).join(', ');
}

function write(value: Value): string {
  switch (value.kind) {
    case 'literal':
      return typeof value.value === 'string' ? JSON.stringify(value.value) : String(value.value);
    case 'regex':
      return `/${value.pattern}/${value.flags}`;
    case 'template':
      return `\`${textWithGaps(value)}\``;
    case 'array':
      return `[${showAll(value.items)}]`;
    case 'object':
      return `{ ${[...value.fields]
        .map(([name, item]) => `${name}: ${show(item)}`)
        .sort()
        .join(', ')} }`;
    case 'function':
    case 'class':
      return `${value.kind} ${shapeOf(value.node)}`;
    case 'promise':
      return `promise of ${show(value.value)}`;
    case 'native':
    case 'name':
      return value.name;
    case 'member':
      return `${show(value.object)}.${value.name}`;
    case 'call':
      return `${show(value.callee)}(${showAll(value.args)})`;
    case 'operation':
      return `${value.operator}(${showAll(value.operands)})`;
  }
}

/** A text with `${…}` for each part that is not known. */
export function textWithGaps(value: Value, gap: (part: Value) => string = show): string {
  if (value.kind === 'literal') return String(value.value);
  return value.kind === 'template' ? value.parts.map((part) => textWithGaps(part, gap)).join('') : `\${${gap(value)}}`;
}

function shapeOf(node: Node): string {
  const shape =
    shown.get(node) ?? digest(JSON.stringify(node, (key, part: unknown) => (LAYOUT.has(key) ? undefined : part)));
  shown.set(node, shape);
  return shape;
}
