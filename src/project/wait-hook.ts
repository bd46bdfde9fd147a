/**
 * A wait that looks only at the page. `attempt` ends when `signal` aborts, and takes `timeout` in place of its own.
 * During a mutation run, the hook ends such a wait once the page can no longer change.
 */
export type WaitHook = (
  timeout: number | undefined,
  attempt: (limits: { signal?: AbortSignal; timeout?: number }) => Promise<void>,
) => Promise<void>;

/** On the global object, since the suite may load another copy of this package than the command did. */
export const waitHook = globalThis as { __achillesWait?: WaitHook };
