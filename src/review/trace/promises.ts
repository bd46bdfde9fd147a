import { given, type Tracer } from './frame';
import { array, choicesOf, isNothing, NOTHING, operation, unknown } from './value';
import type { Call, Flow, Pending, Site, Value } from './value';

export function promise(value: Value, pending: Pending[] = []): Value {
  return { kind: 'promise', value, pending };
}

export function pendingOf(value: Value): Pending[] {
  if (value.kind === 'array') return value.items.flatMap((item) => (item.kind === 'promise' ? item.pending : []));
  return value.kind === 'promise' ? value.pending : [];
}

export function resultOf(value: Value): Value {
  return value.kind === 'promise' ? value.value : value;
}

/** What `await` does. */
export function settle(value: Value, flow: Flow): Value {
  if (value.kind !== 'promise') return value;
  for (const pending of value.pending) if (!flow.unreachable) pending.awaited ??= flow;
  return value.value;
}

/** Waiting for a choice of promises waits for whichever was chosen. */
export function awaitable(value: Value): Value {
  const pending = choicesOf(value).flatMap((choice) => (choice.kind === 'promise' ? choice.pending : []));
  return pending.length > 0 ? promise(value, pending) : value;
}

export function swallow(value: Value, site: Site): void {
  for (const pending of pendingOf(value)) pending.swallowed ??= site;
}

/** `Promise.all` and its kin. */
export function combine(method: string, { args: [list = NOTHING], site }: Call): Value {
  const hidesFailures = method !== 'all' && method !== 'resolve';
  if (hidesFailures) swallow(list, site);
  const results = list.kind === 'array' ? array(list.items.map(resultOf)) : resultOf(list);
  return promise(hidesFailures ? operation(method, results) : results, pendingOf(list));
}

/** `then`, `catch` and `finally`. */
export function chain(tracer: Tracer, source: Value, method: string, { args, site, flow }: Call): Value {
  const own: Pending = { site };
  const inside = { ...flow, pending: [...flow.pending, own] };
  const [onValue, onError] = method === 'catch' ? [undefined, args[0]] : args;
  let result = resultOf(source);
  if (onValue && !isNothing(onValue)) {
    const returned = settle(tracer.call(onValue, { args: [result], site, flow: inside }), inside);
    if (method === 'then') result = returned;
  }
  if (onError) {
    const failed = given(inside, unknown('an error'), site);
    const fallback = settle(tracer.call(onError, { args: [unknown('error')], site, flow: failed }), failed);
    if (fallback !== THROWN) {
      swallow(source, site);
      result = operation('catch', result, fallback);
    }
  }
  return promise(result, [...pendingOf(source), own]);
}

/** The result of a function that always throws. */
export const THROWN = unknown('thrown');
