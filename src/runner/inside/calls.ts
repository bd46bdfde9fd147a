import { AsyncLocalStorage } from 'node:async_hooks';
import { basename } from 'node:path';
import type { Frame } from '@playwright/test';
import { waitHook } from '../../project/wait-hook';
import type { Call } from '../job';
import { sendApiRequest } from './api-requests';
import { runChecks, switchMutant } from './checks';
import { makeContext, MAKES_CONTEXT, openPages, traffic } from './contexts';
import { patiently, type Wait } from './give-up';
import { tell } from './parent';
import { run, type RunningTest } from './run';
import { sendSpying } from './spy';
import { isUsersFile, SOUNDS_LIKE_VERIFYING } from './tests';
import type { LocatorCall } from './plugin';
import { aside, type Send, type WireCall } from './wire';

const ACTION =
  /^(click|dblclick|tap|hover|check|uncheck|fill|type|press|selectOption|setInputFiles|focus|blur|dispatchEvent|dragAndDrop|drop|keyboard.*|mouse.*)$/;
const NAVIGATION = /^(goto|reload|goBack|goForward|setContent)$/;
const IN_THE_PAGE = /^(Frame|Page|ElementHandle|JSHandle)$/;
/** Timers that the page cannot see, and code of the test's that the page can call. */
const OPAQUE = /^(clock|exposeBinding$|setWebSocketInterceptionPatterns$)/;
const NOT_A_CALL = /^(__|updateSubscription$|dispose$|setNetworkInterceptionPatterns$)/;
/** Waits that Playwright keeps on its own side of the wire. */
const EVENT_WAITS = {
  page: ['waitForEvent', 'waitForRequest', 'waitForResponse', 'waitForURL', 'waitForNavigation'],
  context: ['waitForEvent'],
};
/** A poll or a push this soon after a call began may only have crossed it. */
const BY_CHANCE_MS = 300;
/** For a wait whose timeout is not known here. */
const USUAL_TIMEOUT_MS = 30_000;
/** How long a plug-in waits for the element of a call that has no timeout. */
const LONGEST_LOOK_MS = 10_000;

const AT_ONCE = { ms: 0, pushes: 0 };

type Limits = { signal?: AbortSignal; timeout?: number };
type Attempt<T> = (limits: Limits, number: number) => Promise<T>;

const polling = new AsyncLocalStorage<true>();
let calls = 0;
let wrappedEventWaits = false;

function kindOf({ method }: WireCall): Call['kind'] {
  if (method.startsWith('expect')) return 'assertion';
  if (method.startsWith('waitFor')) return 'wait';
  return ACTION.test(method) ? 'action' : NAVIGATION.test(method) ? 'navigation' : 'read';
}

function both(a?: AbortSignal, b?: AbortSignal): AbortSignal | undefined {
  return a && b ? AbortSignal.any([a, b]) : (a ?? b);
}

async function perform<T>(
  test: RunningTest,
  about: Pick<Call, 'kind' | 'method' | 'typed' | 'place'> & { verifying: boolean },
  wait: Omit<Wait, 'green'> & { mayGiveUp: boolean },
  attempt: Attempt<T>,
): Promise<T> {
  const { verifying, ...described } = about;
  const { place, method, kind } = described;
  const key = test.keyFor(`${place ? `${basename(place.file)}:${place.line}:${place.column}` : ''} ${method}`);
  const call: Call = { ...described, number: ++calls, key, phase: test.phase };
  // Once a test has failed, nothing that it waits for can change its result.
  const green = run.job.hurried || (test.hasFailed && run.job.green) ? AT_ONCE : run.job.green?.[test.id]?.[key];
  const byAssertion = verifying || kind === 'assertion';
  const began = Date.now();
  let [passed, early] = [false, false];
  tell({ type: 'calling', call });
  test.keepCause();
  if (!test.hasFailed) test.waitedFor = green ? undefined : 'a call that was not quick in the green run';
  // If the test runs out of time, this call is the cause.
  test.blame({ byAssertion, call: call.number, early });
  try {
    const result = await patiently(
      { ...wait, green: wait.mayGiveUp ? green : undefined },
      (limits) => attempt(limits, call.number),
      () => (early = true),
    );
    passed = true;
    return result;
  } finally {
    const ms = Date.now() - began;
    const outlastsTest = !wait.timeout || wait.timeout - ms > test.remainingMs;
    test.outOfTime ||= early && outlastsTest && call.phase !== 'cleanup';
    test.blame(passed ? undefined : { byAssertion, call: call.number, early, waitedFor: test.waitedFor });
    tell({
      type: 'called',
      call: {
        ...call,
        passed,
        ms,
        pushes: test.pushes,
        waitedOnBackground: traffic.backgroundAt > began + BY_CHANCE_MS,
      },
    });
  }
}

function locatorCall(
  { object, params, options }: WireCall,
  about: Pick<Call, 'kind' | 'method' | 'typed' | 'place'>,
  send: LocatorCall['send'],
): LocatorCall {
  const frame = object as Frame;
  return {
    ...about,
    frame,
    params,
    frames: options.frames ?? [],
    selector: String(params.selector),
    send,
    appears: (selector, patient) => {
      const timeout = options.timeout || LONGEST_LOOK_MS;
      const attached = (limits: Limits): Promise<void> =>
        aside(() =>
          frame
            .locator(selector)
            .first()
            .waitFor({ state: 'attached', timeout, ...limits }),
        );
      return patiently(
        { timeout, green: patient ? undefined : AT_ONCE, target: { frame, selector } },
        attached,
        () => undefined,
      ).then(
        () => true,
        () => false,
      );
    },
  };
}

async function callPage(test: RunningTest, call: WireCall, send: Send): Promise<unknown> {
  const { method, params, options, type } = call;
  const kind = kindOf(call);
  const selector = typeof params.selector === 'string' ? params.selector : undefined;
  const frames = options.frames ?? [];
  const own = frames.find(({ file }) => file === test.info.file) ?? frames.find(({ file }) => isUsersFile(file));
  const about = {
    kind,
    method: method === 'expect' ? String(params.expression) : method,
    typed: kind === 'action' ? ((params.value ?? params.text ?? params.key) as string | undefined) : undefined,
    place: own ? { file: own.file, line: own.line, column: own.column } : test.place,
    verifying: own ? frames.some((frame) => SOUNDS_LIKE_VERIFYING.test(frame.function ?? '')) : test.verifying,
  };
  const isFrame = type === 'Frame';
  const wait = {
    timeout: options.timeout ?? 0,
    // Typing key by key may have entered half of its text.
    mayGiveUp: isFrame && (method === 'expect' || (selector !== undefined && method !== 'type')),
    target: isFrame && selector && kind !== 'assertion' ? { frame: call.object as Frame, selector } : undefined,
  };
  await switchMutant();
  if (run.job.checks) await runChecks(`before ${test.keyFor('check')}`);
  const sendWith = (used = selector, patient = false): Promise<unknown> =>
    perform(
      test,
      about,
      {
        ...wait,
        mayGiveUp: wait.mayGiveUp && !patient,
        target: wait.target && { ...wait.target, selector: used ?? '' },
      },
      ({ signal, timeout = options.timeout }, number) =>
        sendSpying(
          {
            ...call,
            params: used ? { ...params, selector: used } : params,
            options: { ...options, signal: both(options.signal, signal), timeout },
          },
          number,
          send,
        ),
    );
  const { plugin } = run;
  if (plugin && kind === 'navigation') await plugin.pause();
  const result = await (plugin && isFrame && selector ? plugin.call(locatorCall(call, about, sendWith)) : sendWith());
  if (run.job.checks) await runChecks(`after ${test.keyFor('check')}`);
  return result;
}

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

function wrapEventWaits(): void {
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

waitHook.__achillesWait = (timeout, attempt) => {
  const { test } = run;
  if (!test) return attempt({});
  const about = { kind: 'assertion' as const, method: 'eventually', place: test.place, verifying: true };
  return perform(test, about, { timeout: timeout ?? test.expectTimeout, mayGiveUp: true }, (limits) =>
    polling.run(true, () => attempt(limits)),
  );
};

export async function handleCall(call: WireCall, send: Send): Promise<unknown> {
  const { type, method } = call;
  const { test } = run;
  if (MAKES_CONTEXT.test(method) && type.startsWith('Browser')) return makeContext(call, send);
  if (OPAQUE.test(method)) run.opaque = true;
  if (!test || NOT_A_CALL.test(method)) return send(call);
  if (type === 'APIRequestContext' && method === 'fetch')
    return patiently(
      { timeout: 0 },
      () => sendApiRequest(call, send),
      () => undefined,
    );
  if (method === 'close' && run.job.checks) await runChecks(`before ${test.keyFor('close')}`);
  if (method === 'close') await run.plugin?.pause();
  if (!IN_THE_PAGE.test(type)) return send(call).finally(wrapEventWaits);
  if (!polling.getStore()) return callPage(test, call, send);
  // The looks of a polling wait belong to that wait.
  const { selector: given } = call.params;
  const selector =
    typeof given === 'string' && run.plugin
      ? await run.plugin.look(locatorCall(call, { kind: 'assertion', method, place: test.place }, () => send(call)))
      : given;
  return sendSpying(selector ? { ...call, params: { ...call.params, selector } } : call, calls, send);
}
