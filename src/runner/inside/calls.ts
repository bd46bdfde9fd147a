import { AsyncLocalStorage } from 'node:async_hooks';
import type { Frame } from '@playwright/test';
import { waitHook } from '../../project/wait-hook';
import type { Call } from '../job';
import { sendApiRequest } from './api-requests';
import { letWritesLand, runChecks, switchMutant } from './checks';
import { makeContext, MAKES_CONTEXT } from './contexts';
import { wrapEventWaits } from './event-waits';
import { patiently } from './give-up';
import { locatorCall } from './locator-call';
import { both, latestCall, perform } from './perform';
import { run, type RunningTest } from './run';
import { sendSpying } from './spy';
import { isUsersFile, SOUNDS_LIKE_VERIFYING } from './tests';
import type { Send, WireCall } from './wire';

const ACTION =
  /^(click|dblclick|tap|hover|check|uncheck|fill|type|press|selectOption|setInputFiles|focus|blur|dispatchEvent|dragAndDrop|drop|keyboard.*|mouse.*)$/;
const NAVIGATION = /^(goto|reload|goBack|goForward|setContent)$/;
const IN_THE_PAGE = /^(Frame|Page|ElementHandle|JSHandle)$/;
/** Timers that the page cannot see, and code of the test's that the page can call. */
const OPAQUE = /^(clock|exposeBinding$|setWebSocketInterceptionPatterns$)/;
const NOT_A_CALL = /^(__|updateSubscription$|dispose$|setNetworkInterceptionPatterns$)/;
const polling = new AsyncLocalStorage<true>();

function kindOf({ method }: WireCall): Call['kind'] {
  if (method.startsWith('expect')) return 'assertion';
  if (method.startsWith('waitFor')) return 'wait';
  return ACTION.test(method) ? 'action' : NAVIGATION.test(method) ? 'navigation' : 'read';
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
  // Only a mutant can make a write out of an action that the test does not wait for.
  if (
    kind === 'navigation' &&
    test.hasJustActed &&
    run.job.initScripts?.length &&
    run.job.spy !== 'observe' &&
    !run.plugin
  )
    await letWritesLand();
  test.hasJustActed = kind === 'action';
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
  return sendSpying(selector ? { ...call, params: { ...call.params, selector } } : call, latestCall(), send);
}
