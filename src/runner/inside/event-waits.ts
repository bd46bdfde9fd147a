import { openPages } from './contexts';
import { both, perform, type Limits } from './perform';
import { run } from './run';

/** Waits that Playwright keeps on its own side of the wire. */
const EVENT_WAITS = {
  page: ['waitForEvent', 'waitForRequest', 'waitForResponse', 'waitForURL', 'waitForNavigation'],
  context: ['waitForEvent'],
};
/** For a wait whose timeout is not known here. */
const USUAL_TIMEOUT_MS = 30_000;

let wrappedEventWaits = false;

function wrapEventWait(prototype: Record<string, (...args: unknown[]) => Promise<unknown>>, method: string): void {
  const original = prototype[method];
  if (!original) return;
  const optionsAt = method === 'waitForNavigation' ? 0 : 1;
  prototype[method] = function (...args) {
    const { test } = run;
    if (!test) return original.apply(this, args);
    const given = args[optionsAt];
    const options = (typeof given === 'function' ? { predicate: given } : (given ?? {})) as Limits;
    const about = { kind: 'wait' as const, method, place: test.place, verifying: test.verifying };
    const wait = { timeout: options.timeout ?? USUAL_TIMEOUT_MS, mayGiveUp: true };
    return perform(test, about, wait, ({ signal, timeout = options.timeout }) =>
      original.apply(this, [
        ...args.slice(0, optionsAt),
        { ...options, signal: both(options.signal, signal), timeout },
      ]),
    );
  };
}

export function wrapEventWaits(): void {
  const [page] = openPages();
  if (wrappedEventWaits || !page) return;
  wrappedEventWaits = true;
  for (const [owner, methods] of [
    [page, EVENT_WAITS.page],
    [page.context(), EVENT_WAITS.context],
  ] as const)
    for (const method of methods)
      wrapEventWait(Object.getPrototypeOf(owner) as Parameters<typeof wrapEventWait>[0], method);
}
