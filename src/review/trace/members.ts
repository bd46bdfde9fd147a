import { inherited } from './classes';
import type { Tracer } from './frame';
import { isKnownList } from './loops';
import { show } from './show';
import { choicesOf, isNothing, literal, native, NOTHING, operation, type Call, type Value } from './value';

export function readMember(tracer: Tracer, target: Value, name: string, at: Omit<Call, 'args'>): Value {
  if (target.kind === 'operation' && target.operator === '?' && choicesOf(target).some(hasOwnMembers)) {
    const [condition = NOTHING, ...choices] = target.operands;
    return operation('?', condition, ...choices.map((choice) => readMember(tracer, choice, name, at)));
  }
  const found = ownMember(tracer, target, name);
  if (found?.kind === 'function' && 'kind' in found.node && found.node.kind === 'get') {
    return tracer.call(found, { args: [], ...at }, target);
  }
  if (found) return found;
  const member: Value = { kind: 'member', object: target, name };
  return (tracer.assigned.size > 0 && tracer.assigned.get(show(member))) || member;
}

function hasOwnMembers({ kind }: Value): boolean {
  return kind === 'object' || kind === 'class' || kind === 'native';
}

function ownMember(tracer: Tracer, target: Value, name: string): Value | undefined {
  switch (target.kind) {
    case 'object': {
      const found = target.fields.get(name) ?? inherited(target.type, name);
      if (found) return found;
      // What a class inherits from a package is known by its name alone.
      if (target.type) return { kind: 'member', object: { kind: 'name', name: 'this' }, name };
      const isOpen = name.startsWith('${') || [...target.fields.keys()].some((key) => key.startsWith('...'));
      return isOpen ? undefined : NOTHING;
    }
    case 'class':
      return target.fields.get(name);
    case 'array':
      if (!isKnownList(target)) return undefined;
      return name === 'length' ? literal(target.items.length) : target.items[Number(name)];
    case 'literal':
      return isNothing(target) ? NOTHING : undefined;

    case 'native':
      return target.member?.(name) ?? (target.call && borrowed(tracer, target, name));
    case 'function':
      return borrowed(tracer, target, name);
    default:
      return undefined;
  }
}

function borrowed(tracer: Tracer, callee: Value, name: string): Value | undefined {
  if (name === 'call')
    return native(name, ({ args: [self, ...args], ...at }) => tracer.call(callee, { args, ...at }, self));
  if (name === 'apply') {
    return native(name, ({ args: [self, list], ...at }) =>
      tracer.call(callee, { args: list?.kind === 'array' ? list.items : [], ...at }, self),
    );
  }
  if (name !== 'bind') return undefined;
  return native(name, ({ args: [self, ...first] }) =>
    native('bound', (call) => tracer.call(callee, { ...call, args: [...first, ...call.args] }, self)),
  );
}
