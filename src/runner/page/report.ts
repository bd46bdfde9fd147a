import type { PageReport } from './api';

const binding = window.__achillesReport;

/** Nobody answers while the page unloads. */
export function report(message: PageReport): Promise<boolean> {
  return (binding ?? window.__achillesReport)(message).catch(() => false);
}

export const now = performance.now.bind(performance);
export const soon = queueMicrotask.bind(window);

/** Replaces a method with one that looks the same to the app. */
export function wrap<Owner extends object, Name extends keyof Owner>(
  owner: Owner | undefined,
  name: Name,
  around: (call: (...args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
): void {
  const original = owner?.[name];
  if (!owner || typeof original !== 'function') return;
  owner[name] = new Proxy(original, {
    apply: (target, self, args: unknown[]) => around((...given) => Reflect.apply(target, self, given), args, self),
    construct: (target, args: unknown[], newTarget) =>
      around((...given) => Reflect.construct(target, given, newTarget), args, undefined) as object,
  });
}
