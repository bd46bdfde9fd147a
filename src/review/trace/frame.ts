import type { Node } from '@babel/types';
import { not } from './operators';
import { truthOf, type Call, type Condition, type Flow, type Home, type Site, type Value } from './value';

export interface Exit {
  type: 'return' | 'break' | 'continue' | 'throw';
  site: Site;
  conditions: Condition[];
  value?: Value;
}

export interface Completion {
  exits: Exit[];
  /** Set when no path goes on to the next statement. */
  ends?: Site;
}

/** Expressions, statements and calls hold one another, so each reaches the others through this. */
export interface Tracer {
  evaluate(node: Node, frame: Frame): Value;
  execute(node: Node, frame: Frame): Completion;
  call(callee: Value, call: Call, self?: Value): Value;
  member(object: Value, name: string, at: Omit<Call, 'args'>): Value;
  load(specifier: string, from: string, at: Omit<Call, 'args'>): Value;
  site(node: Node, file: string, from?: Node): Site;
  /** What the code has assigned to members of unknown objects, by their text. */
  assigned: Map<string, Value>;
  world: World;
}

/** Everything that is not the project's own code. */
export interface World {
  package(specifier: string): Value;
  call(callee: Value, call: Call): Value;
}

export interface Frame extends Home {
  tracer: Tracer;
  flow: Flow;
}

export function at(node: Node, { tracer, file, flow }: Frame): Omit<Call, 'args'> {
  return { site: tracer.site(node, file), flow };
}

export function inNewScope(frame: Frame): Frame {
  return { ...frame, scope: { bindings: new Map(), parent: frame.scope } };
}

export function withFlow(frame: Frame, change: Partial<Flow>): Frame {
  return { ...frame, flow: { ...frame.flow, ...change } };
}

/** The flow of code that runs only if `value` is true. */
export function given(flow: Flow, value: Value, site: Site): Flow {
  const truth = truthOf(value);
  if (truth === undefined) return { ...flow, conditions: [...flow.conditions, { value, site }] };
  return truth ? flow : { ...flow, unreachable: flow.unreachable ?? site };
}

export function branches(frame: Frame, value: Value, site: Site): [whenTrue: Frame, whenFalse: Frame] {
  return [withFlow(frame, given(frame.flow, value, site)), withFlow(frame, given(frame.flow, not(value), site))];
}
