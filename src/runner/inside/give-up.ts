import callsites from 'callsites';
import type { Frame } from '@playwright/test';
import type { GreenCall } from '../job';
import type { Stillness, StillnessQuestion } from '../page/api';
import { askFrames } from './checks';
import { traffic } from './contexts';
import { run } from './run';
import { isUsersFile } from './tests';
import { aside } from './wire';

/** How long the page must have been unchanged. It covers what cannot be tracked, such as a message between frames. */
const QUIET_MS = 120;
/** An action on an element that is there may only be slow. Playwright retries it at least this often. */
const RETRY_MS = 550;
const SLOWEST_ACTION_MS = 300;
const TIMES_THE_GREEN_CALL = 2;
const AFTER_REQUEST_MS = 50;
const LOOK_EVERY_MS = 30;
/** An assertion looks once whatever its timeout, and an action needs a few frames. */
const LAST_LOOK_MS = { glance: 1, action: 250 };

const ANOTHER_CALL = 'another call';

/** A call that may be waiting for the page. */
export interface Wait {
  /** Absent if it may not give up. */
  green?: GreenCall;
  /** 0 for none. */
  timeout: number;
  /** For an action, what it is looking for. */
  target?: { frame: Frame; selector: string };
}

interface Pending extends Wait {
  began: number;
}

const startTimer = setTimeout;
const pending = new Set<Pending>();
let sleepsUntil = 0;
let lastCallAt = 0;

/** A timer of the test's own may end a race, or make something happen. */
export function watchSleeps(): void {
  const watched = (handler: () => void, delay = 0, ...args: never[]): NodeJS.Timeout => {
    if (pending.size || delay > QUIET_MS) {
      const file = callsites()[1]?.getFileName();
      if (file && isUsersFile(file)) sleepsUntil = Math.max(sleepsUntil, Date.now() + delay);
    }
    return startTimer(handler, delay, ...(args as []));
  };
  globalThis.setTimeout = Object.defineProperties(
    watched,
    Object.getOwnPropertyDescriptors(startTimer),
  ) as typeof setTimeout;
}

/** What on the test's side may still make the call pass. */
function hopeInTest(wait: Pending): string | undefined {
  const now = Date.now();
  const waits = [...pending];
  return [
    run.opaque && 'a clock, a binding or a routed socket',
    (waits.at(-1) !== wait || waits.some(({ green }) => !green) || now - lastCallAt < QUIET_MS) && ANOTHER_CALL,
    waits.some(({ green, began }) => now - began < (green?.ms ?? 0) * TIMES_THE_GREEN_CALL) && 'its usual time',
    waits.some(({ green }) => (run.test?.pushes ?? 0) < (green?.pushes ?? 0)) && 'a push of the green run',
    now <= sleepsUntil && 'a timer of the test',
    traffic.open,
    now - traffic.endedAt < AFTER_REQUEST_MS && 'a response',
  ].find((hope) => typeof hope === 'string');
}

/** What the call still waits for or, once nothing can make it pass, the timeout for a last look. */
async function hopeFor(wait: Pending): Promise<string | number> {
  const inTest = hopeInTest(wait);
  if (inTest) return inTest;
  const waited = Date.now() - wait.began;
  const remaining = Math.min(wait.timeout ? wait.timeout - waited : Infinity, run.test?.remainingMs ?? Infinity);
  const question: StillnessQuestion = {
    waitedMs: waited,
    remainingMs: Math.min(remaining, Number.MAX_SAFE_INTEGER),
    sinceWriteMs: Date.now() - traffic.wroteAt,
    idleTimers: run.job.idleTimers ?? [],
  };
  const frames = await askFrames<Stillness>(`window.__achillesRun.stillness(${JSON.stringify(question)})`);
  const unchanged = Math.min(...frames.map((frame) => frame?.unchangedMs ?? 0));
  const expecting = frames.find((frame) => frame?.expecting)?.expecting;
  if (expecting ?? (!frames.length || unchanged < QUIET_MS)) return expecting ?? 'a changing page';
  const { target } = wait;
  const isThere = target && (await aside(() => target.frame.locator(target.selector).count()).catch(() => 1)) > 0;
  if (isThere && (waited < SLOWEST_ACTION_MS || unchanged < Math.min(waited, RETRY_MS))) return 'a slow action';
  return hopeInTest(wait) ?? (isThere ? LAST_LOOK_MS.action : LAST_LOOK_MS.glance);
}

/**
 * Runs `attempt`. Once the page can no longer change, it stops the attempt and lets a last, short one decide, so that
 * the test gets the error that it would have got at the timeout.
 */
export async function patiently<T>(
  wait: Wait,
  attempt: (limits: { signal?: AbortSignal; timeout?: number }) => Promise<T>,
  onGiveUp: () => void,
): Promise<T> {
  const entry: Pending = { ...wait, began: Date.now() };
  const controller = new AbortController();
  let lastLook: number | undefined;
  const look = async (): Promise<void> => {
    const hope = await hopeFor(entry);
    if (!pending.has(entry)) return;
    if (typeof hope === 'string') {
      if (run.test && hope !== ANOTHER_CALL) run.test.waitedFor = hope;
      timer = startTimer(() => void look(), LOOK_EVERY_MS);
    } else {
      lastLook = hope;
      controller.abort();
    }
  };
  let timer = wait.green && startTimer(() => void look(), QUIET_MS);
  pending.add(entry);
  lastCallAt = entry.began;
  try {
    return await attempt(wait.green ? { signal: controller.signal } : {});
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    return await attempt({ timeout: lastLook }).catch((last: unknown) => {
      onGiveUp();
      throw last;
    });
  } finally {
    clearTimeout(timer);
    pending.delete(entry);
    lastCallAt = Date.now();
  }
}
