import type { Node, ObjectPattern } from '@babel/types';
import { nameOf } from '../suite/imports';
import { at, type Frame } from './frame';
import { allOf, choose } from './operators';
import { show, textWithGaps } from './show';
import { array, NOTHING, operation, unknown, without } from './value';
import type { Binding, Flow, Scope, Value } from './value';

export function find(scope: Scope | undefined, name: string): Binding | undefined {
  return scope && (scope.bindings.get(name) ?? find(scope.parent, name));
}

export function declare({ scope, flow }: Frame, name: string, value: Value): void {
  scope.bindings.set(name, { read: () => value, flow });
}

export function keyOf(key: Node, computed: boolean | undefined, frame: Frame): string {
  return computed ? textWithGaps(frame.tracer.evaluate(key, frame)) : nameOf(key);
}

/** Gives `value` to the names and members in `target`, which may destructure it. */
export function bind(target: Node, value: Value, frame: Frame, mode: 'declare' | 'assign'): void {
  const { tracer } = frame;
  switch (target.type) {
    case 'Identifier':
      return mode === 'declare' ? declare(frame, target.name, value) : assignName(target.name, value, frame);
    case 'MemberExpression':
      return assignMember(
        tracer.evaluate(target.object, frame),
        keyOf(target.property, target.computed, frame),
        value,
        target,
        frame,
      );
    case 'AssignmentPattern': {
      const isMissing = value.kind === 'literal' && value.value === undefined;
      return bind(target.left, isMissing ? tracer.evaluate(target.right, frame) : value, frame, mode);
    }
    case 'ObjectPattern':
      return bindFields(target, value, frame, mode);
    case 'ArrayPattern':
      return target.elements.forEach((element, index) => {
        if (element?.type === 'RestElement') {
          const rest = value.kind === 'array' ? array(value.items.slice(index)) : operation('...', value);
          bind(element.argument, rest, frame, mode);
        } else if (element) bind(element, tracer.member(value, String(index), at(element, frame)), frame, mode);
      });
    case 'TSParameterProperty': {
      const name = nameOf(target.parameter.type === 'AssignmentPattern' ? target.parameter.left : target.parameter);
      bind(target.parameter, value, frame, mode);
      return assignMember(frame.self ?? NOTHING, name, find(frame.scope, name)?.read() ?? value, target, frame);
    }
    case 'TSAsExpression':
    case 'TSNonNullExpression':
      return bind(target.expression, value, frame, mode);
  }
}

function bindFields(pattern: ObjectPattern, value: Value, frame: Frame, mode: 'declare' | 'assign'): void {
  const taken: string[] = [];
  for (const property of pattern.properties) {
    if (property.type === 'RestElement') bind(property.argument, without(value, ...taken), frame, mode);
    else {
      const name = keyOf(property.key, property.computed, frame);
      taken.push(name);
      bind(property.value, frame.tracer.member(value, name, at(property, frame)), frame, mode);
    }
  }
}

function assignName(name: string, value: Value, frame: Frame): void {
  if (frame.flow.unreachable) return;
  const binding = find(frame.scope, name);
  if (!binding) return declare(frame, name, value);
  const next = merged(binding.read(), value, frame.flow, binding.flow);
  binding.read = () => next;
}

function assignMember(target: Value, name: string, value: Value, node: Node, frame: Frame): void {
  const { flow, tracer } = frame;
  if (flow.unreachable) return;
  if (target.kind === 'object' || target.kind === 'class') {
    target.fields.set(name, merged(target.fields.get(name) ?? NOTHING, value, flow));
  } else if (target.kind === 'array') {
    if (name === 'length') target.items = [];
    else if (Number(name) <= target.items.length) target.items[Number(name)] = value;
    else target.items.push(value);
  } else {
    const member: Value = { kind: 'member', object: target, name };
    tracer.assigned.set(show(member), value);
    tracer.world.call({ kind: 'member', object: member, name: '=' }, { args: [value], ...at(node, frame) });
  }
}

/** After an assignment that may not happen, both values are possible. */
function merged(old: Value, value: Value, flow: Flow, declared?: Flow): Value {
  const doubts = flow.conditions.filter((condition) => !declared?.conditions.includes(condition));
  if (old === NOTHING || doubts.length === 0) return value;
  return choose(allOf(doubts.map((doubt) => doubt.value)), value, old);
}

/** A counter that outlives its function depends on which tests ran before, so its value says nothing. */
export function counted(target: Node, next: Value, frame: Frame): Value {
  const isLocal = target.type === 'Identifier' && find(frame.scope, target.name)?.flow?.via === frame.flow.via;
  return isLocal ? next : unknown('a counter');
}
