import { given, type Tracer } from './frame';
import { isKnownList } from './loops';
import { chain, combine, pendingOf, promise, resultOf } from './promises';
import { show } from './show';
import {
  array,
  fromJson,
  literal,
  methodCall,
  NOTHING,
  numberOf,
  operation,
  stringOf,
  truthOf,
  unknown,
} from './value';
import type { Call, Of, Value } from './value';

/** JavaScript's own methods, as far as they decide which tests and assertions there are. */
export function callBuiltIn(tracer: Tracer, { object: receiver, name }: Of<'member'>, call: Call): Value | undefined {
  if (['then', 'catch', 'finally'].includes(name)) return chain(tracer, receiver, name, call);
  if (receiver.kind === 'name' && receiver.name === 'Promise' && name !== 'reject') return combine(name, call);
  if (receiver.kind === 'name' && receiver.name === 'Object') return onObject(name, call.args);
  if (['forEach', 'map', 'flatMap', 'filter'].includes(name) && call.args[0]?.kind === 'function') {
    return iterate(tracer, receiver, name, call);
  }
  if (receiver.kind === 'array' && name === 'push') return push(receiver, call);
  if (receiver.kind === 'array' && isKnownList(receiver)) return onList(receiver, name, call);
  if (receiver.kind === 'name' && receiver.name === 'JSON' && name === 'parse' && stringOf(call.args[0])) {
    return parsed(call.args[0] ?? NOTHING);
  }
  return undefined;
}

function parsed(text: Value): Value | undefined {
  try {
    return fromJson(JSON.parse(stringOf(text) ?? ''), text.site);
  } catch {
    return undefined;
  }
}

function onObject(method: string, [target, ...sources]: Value[]): Value | undefined {
  if (method === 'freeze') return target;
  if (target?.kind !== 'object') return undefined;
  const entries = [...target.fields];
  if (method === 'keys') return array(entries.map(([key]) => literal(key)));
  if (method === 'values') return array(entries.map(([, value]) => value));
  if (method === 'entries') return array(entries.map(([key, value]) => array([literal(key), value])));
  if (method !== 'assign') return undefined;
  for (const source of sources)
    if (source.kind === 'object') source.fields.forEach((value, key) => target.fields.set(key, value));
  return target;
}

function onList(list: Of<'array'>, method: string, { args, flow }: Call): Value | undefined {
  const { items } = list;
  const numbers = args.map(numberOf);
  const areNumbers = !numbers.includes(undefined);
  if (method === 'entries') return array(items.map((item, index) => array([literal(index), item])));
  if (method === 'concat') return array([...items, ...args.flatMap((arg) => (arg.kind === 'array' ? arg.items : arg))]);
  if (method === 'slice' && areNumbers) return array(items.slice(...numbers));
  if (method === 'includes' && [...items, ...args].every(({ kind }) => kind === 'literal')) {
    return literal(items.map(show).includes(show(args[0] ?? NOTHING)));
  }
  if (flow.unreachable) return undefined;
  if (method === 'pop' || method === 'shift') return items[method]() ?? NOTHING;
  if (method === 'splice' && areNumbers) return array(items.splice(numbers[0] ?? 0, numbers[1] ?? items.length));
  return method === 'unshift' ? literal(items.unshift(...args)) : undefined;
}

function push({ items }: Of<'array'>, { args, flow }: Call): Value {
  for (const arg of flow.unreachable ? [] : args) {
    // What a listener or a loop collects may be any number of items, however often it is set up.
    const some = operation('...', arg, ...flow.conditions.map(({ value }) => value));
    if (flow.conditions.length === 0 || arg.kind === 'promise') items.push(arg);
    else if (!items.some((item) => show(item) === show(some))) items.push(some);
  }
  return unknown('a length');
}

function iterate(tracer: Tracer, list: Value, method: string, { args: [callback = NOTHING], site, flow }: Call): Value {
  if (list.kind !== 'array' || !isKnownList(list)) {
    const args = [operation('each', list), unknown('index')];
    const result = tracer.call(callback, { args, site, flow: given(flow, operation('some', list), site) });
    const value = methodCall(list, method, [resultOf(result)], site);
    return method !== 'forEach' && pendingOf(result).length > 0 ? array([promise(value, pendingOf(result))]) : value;
  }
  const items = [...list.items];
  const results = items.map((item, index) => tracer.call(callback, { args: [item, literal(index)], site, flow }));
  if (method === 'forEach') return NOTHING;
  if (method === 'map') return array(results);
  if (method === 'flatMap')
    return array(results.flatMap((result) => (result.kind === 'array' ? result.items : result)));
  const truths = results.map(truthOf);
  return truths.includes(undefined)
    ? methodCall(list, method, results, site)
    : array(items.filter((_, index) => truths[index]));
}
