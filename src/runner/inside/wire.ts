// Every call of a test reaches the browser through one method of Playwright's connection, which is not public API.
import { AsyncLocalStorage } from 'node:async_hooks';
import type * as Playwright from '@playwright/test';
import type { Place } from '../suite';

export interface WireCall {
  /** The client's object, such as a Frame. */
  object: object;
  type: string;
  method: string;
  params: Record<string, unknown>;
  options: { timeout?: number; signal?: AbortSignal; frames?: (Place & { function?: string })[]; callId?: string };
}

export type Send = (call: WireCall) => Promise<unknown>;

type SendMessage = (object: { _type: string }, method: string, params: object, options: object) => Promise<unknown>;

const ours = new AsyncLocalStorage<true>();
let problem: string | undefined;

export function wireProblem(): string | undefined {
  return problem;
}

/** Makes calls of our own, which are not the test's. */
export function aside<T>(work: () => T): T {
  return ours.run(true, work);
}

/** The client's object for a reference in a call's result. */
export function objectIn<T>(result: unknown, key: string): T | undefined {
  return (result as Record<string, { _object: T } | undefined> | undefined)?.[key]?._object;
}

export function tapWire(playwright: typeof Playwright, tap: (call: WireCall, send: Send) => Promise<unknown>): void {
  const { _connection: connection } = playwright.chromium as { _connection?: object };
  const prototype = (connection && Object.getPrototypeOf(connection)) as
    { sendMessageToServer?: SendMessage } | undefined;
  const original = prototype?.sendMessageToServer;
  if (!prototype || original?.length !== 4) {
    problem = 'Achilles cannot see the calls of this version of Playwright. Update achilles-qa, or install 1.66.';
    return;
  }
  prototype.sendMessageToServer = function (object, method, params, options) {
    if (ours.getStore()) return original.call(this, object, method, params, options);
    return tap({ object, type: object._type, method, params: params as WireCall['params'], options }, (call) =>
      original.call(this, object, call.method, call.params, call.options),
    );
  };
}
