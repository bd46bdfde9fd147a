import type { Class, Function as FunctionNode } from '@babel/types';

/** A piece of source code. */
export interface Site {
  file: string;
  line: number;
  source: string;
}

export type Primitive = string | number | boolean | null | undefined;

interface Kinds {
  literal: { value: Primitive; parts?: Value[] };
  regex: { pattern: string; flags: string };
  template: { parts: Value[] };
  array: { items: Value[] };
  object: { fields: Map<string, Value>; type?: Of<'class'> };
  function: { node: FunctionNode; home: Home };
  class: { node: Class; home: Home; parent?: Value; fields: Map<string, Value> };
  promise: { value: Value; pending: Pending[] };
  /** A part of Playwright or Node whose behaviour is modelled. */
  native: { name: string; member?: (name: string) => Value | undefined; call?: (call: Call) => Value };
  name: { name: string };
  member: { object: Value; name: string };
  call: { callee: Value; args: Value[] };
  operation: { operator: string; operands: Value[] };
}

export type Of<Kind extends keyof Kinds> = { kind: Kind; site?: Site } & Kinds[Kind];

/** What is known of a value without running the code. What is not known stays as the expression that would make it. */
export type Value = { [Kind in keyof Kinds]: Of<Kind> }[keyof Kinds];

export interface Scope {
  bindings: Map<string, Binding>;
  parent?: Scope;
}

export interface Binding {
  read: () => Value;
  /** Where it was declared, which tells whether an assignment is sure to happen. */
  flow?: Flow;
}

/** What names mean in a piece of code. */
export interface Home {
  file: string;
  scope: Scope;
  self?: Value;
  owner?: Of<'class'>;
}

export interface Condition {
  value: Value;
  site: Site;
}

/** A promise whose failure only counts if something waits for it. */
export interface Pending {
  site: Site;
  awaited?: Flow;
  swallowed?: Site;
}

/** How execution came to a piece of code. Each site is that of the cause. */
export interface Flow {
  conditions: Condition[];
  pending: Pending[];
  /** The calls that led here, innermost first. */
  via: Site[];
  swallowed?: Site;
  unreachable?: Site;
  retried?: Site;
  inPage?: boolean;
}

export interface Call {
  args: Value[];
  site: Site;
  flow: Flow;
}

export const START: Flow = { conditions: [], pending: [], via: [] };
export const NOTHING: Value = { kind: 'literal', value: undefined };

export function literal(value: Primitive, site?: Site): Value {
  return { kind: 'literal', value, site };
}

export function unknown(name: string): Value {
  return { kind: 'name', name };
}

export function operation(operator: string, ...operands: Value[]): Value {
  return { kind: 'operation', operator, operands };
}

export function array(items: Value[], site?: Site): Value {
  return { kind: 'array', items, site };
}

export function object(fields: Iterable<readonly [string, Value]> = [], site?: Site): Of<'object'> {
  return { kind: 'object', fields: new Map(fields), site };
}

export function native(name: string, call: (call: Call) => Value): Value {
  return { kind: 'native', name, call };
}

export function methodCall(receiver: Value, name: string, args: Value[], site?: Site): Value {
  return { kind: 'call', callee: { kind: 'member', object: receiver, name }, args, site };
}

export function asMethodCall(value: Value): { receiver: Value; method: string; args: Value[] } | undefined {
  if (value.kind !== 'call' || value.callee.kind !== 'member') return undefined;
  return { receiver: value.callee.object, method: value.callee.name, args: value.args };
}

export function fromJson(data: unknown, site?: Site): Value {
  if (typeof data !== 'object' || data === null) return literal(data as Primitive, site);
  if (Array.isArray(data))
    return array(
      data.map((item) => fromJson(item, site)),
      site,
    );
  return object(
    Object.entries(data).map(([key, item]) => [key, fromJson(item, site)]),
    site,
  );
}

export function isNothing(value?: Value): boolean {
  return !value || (value.kind === 'literal' && (value.value === undefined || value.value === null));
}

export function stringOf(value?: Value): string | undefined {
  return value?.kind === 'literal' && typeof value.value === 'string' ? value.value : undefined;
}

export function numberOf(value?: Value): number | undefined {
  return value?.kind === 'literal' && typeof value.value === 'number' ? value.value : undefined;
}

/** A field that is set. Of an object that a condition chooses, it is the field of each choice. */
export function field(value: Value | undefined, name: string): Value | undefined {
  if (value?.kind === 'operation' && value.operator === '?') {
    const [condition = NOTHING, ...choices] = value.operands;
    const found = choices.map((choice) => field(choice, name) ?? NOTHING);
    return found.every(isNothing) ? undefined : operation('?', condition, ...found);
  }
  const found = value?.kind === 'object' ? value.fields.get(name) : undefined;
  return isNothing(found) ? undefined : found;
}

export function without(value: Value, ...names: string[]): Value {
  if (value.kind !== 'object' || !names.some((name) => value.fields.has(name))) return value;
  return object(
    [...value.fields].filter(([name]) => !names.includes(name)),
    value.site,
  );
}

/** The values that it may have, where conditions choose. */
export function choicesOf(value: Value): Value[] {
  const reached = new Set([value]);
  const choices: Value[] = [];
  for (const each of reached) {
    if (each.kind === 'operation' && each.operator === '?')
      for (const operand of each.operands.slice(1)) reached.add(operand);
    else choices.push(each);
  }
  return choices;
}

/** Undefined when only running the code would tell. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'literal') return Boolean(value.value);
  return ['regex', 'array', 'object', 'function', 'class', 'promise'].includes(value.kind) ? true : undefined;
}

export function partsOf(value: Value): Value[] {
  switch (value.kind) {
    case 'literal':
    case 'template':
      return value.parts ?? [];
    case 'array':
      return value.items;
    case 'object':
      return [...value.fields.keys()].sort().map((name) => value.fields.get(name) ?? NOTHING);
    case 'promise':
      return [value.value];
    case 'member':
      return [value.object];
    case 'call':
      return [value.callee, ...value.args];
    case 'operation':
      return value.operands;
    default:
      return [];
  }
}
