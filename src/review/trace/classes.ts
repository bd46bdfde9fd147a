import type { Class } from '@babel/types';
import { nameOf } from '../suite/imports';
import { declare, keyOf } from './bindings';
import { inNewScope, type Frame, type Tracer } from './frame';
import { object, operation, type Call, type Of, type Value } from './value';

export function defineClass(node: Class, outer: Frame): Value {
  const home = inNewScope(outer);
  const parent = node.superClass ? home.tracer.evaluate(node.superClass, home) : undefined;
  const fields = new Map(parent?.kind === 'class' ? parent.fields : []);
  const type: Of<'class'> = { kind: 'class', node, home, parent, fields };
  if (node.id) declare(home, node.id.name, type);
  for (const [name, method] of methodsOf(type, true)) fields.set(name, method);
  setFields({ ...home, self: type, owner: type });
  return type;
}

/** The method or getter that instances of `type` have under this name. */
export function inherited(type: Value | undefined, name: string): Value | undefined {
  if (type?.kind !== 'class') return undefined;
  return methodsOf(type).get(name) ?? inherited(type.parent, name);
}

export function methodsOf(type: Of<'class'>, statics = false): Map<string, Of<'function'>> {
  const home = { ...type.home, owner: type };
  const methods = new Map<string, Of<'function'>>();
  for (const node of type.node.body.body) {
    const isMethod = node.type === 'ClassMethod' || node.type === 'ClassPrivateMethod';
    if (isMethod && node.kind !== 'set' && node.static === statics)
      methods.set(nameOf(node.key), { kind: 'function', node, home });
  }
  return methods;
}

export function construct(tracer: Tracer, type: Value, call: Call): Value {
  if (type.kind !== 'class' && type.kind !== 'function') return tracer.world.call(operation('new', type), call);
  return initialise(tracer, type, { ...object(), type: type.kind === 'class' ? type : undefined }, call);
}

export function initialise(tracer: Tracer, type: Value | undefined, self: Value, call: Call): Value {
  if (type?.kind === 'function') tracer.call(type, call, self);
  if (type?.kind !== 'class') return self;
  const constructor = methodsOf(type).get('constructor');
  if (constructor) tracer.call(constructor, call, self);
  else {
    initialise(tracer, type.parent, self, call);
    setFields({ ...type.home, tracer, self, owner: type, flow: call.flow });
  }
  return self;
}

/** Runs the field initialisers of the class that `frame` is in: the static ones if `this` is the class itself. */
export function setFields(frame: Frame): void {
  const { self, owner } = frame;
  if (!owner || (self?.kind !== 'object' && self?.kind !== 'class')) return;
  for (const node of owner.node.body.body) {
    if (!('value' in node) || !node.value || node.static !== (self === owner)) continue;
    self.fields.set(
      keyOf(node.key, 'computed' in node && node.computed, frame),
      frame.tracer.evaluate(node.value, frame),
    );
  }
}
