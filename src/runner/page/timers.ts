import type { StillnessQuestion } from './api';
import { now, report, wrap } from './report';

/** What has been armed again this often since a call began is a poll too, though it waits for an answer in between. */
const TICKS_OF_A_CHAIN = 2;
/** How long the page must be still before a tick, and is watched after it, to say whether the tick did anything. */
const BEFORE_A_TICK_MS = 40;
export const AFTER_A_TICK_MS = 8;
const MOST_TICKS_TOLD = 20;

interface Timer {
  source: string;
  due: number;
  delay: number;
  /** When timers with this delay and this code last ran. */
  ticks: number[];
  /** An interval, or a timeout that its own callback has set. */
  repeats: boolean;
}

const startTimer = setTimeout.bind(window);
const timers = new Map<string, Timer>();
const ticksBySource = new Map<string, number[]>();
let running: { source: string; again: boolean } | undefined;
let told = 0;

export const polls = {
  tickedAt: -Infinity,
  /** Whether that tick began something whose end is still to come. */
  tickGoesOn: false,
  /** When the page last changed, sent something, or set a timer that does not repeat. */
  actedAt: -Infinity,
};

function tellOfTick(source: string, at: number, actedBefore: number): void {
  if (at - actedBefore < BEFORE_A_TICK_MS || told++ >= MOST_TICKS_TOLD) return;
  startTimer(() => void report({ type: 'tick', source, acted: polls.actedAt >= at }), AFTER_A_TICK_MS);
}

function track(
  start: 'setTimeout' | 'setInterval' | 'requestAnimationFrame' | 'requestIdleCallback',
  pool: string,
): void {
  wrap(window, start, (call, [handler, ...rest]) => {
    const delay = pool === 'timer' ? Number(rest[0]) || 0 : 0;
    const code = typeof handler === 'function' ? Function.prototype.toString.call(handler).slice(0, 80) : '';
    const source = `${start} ${delay} ${code}`;
    const ticks = ticksBySource.get(source) ?? [];
    const isAgain = running?.source === source;
    const timer = {
      source,
      due: now() + delay,
      delay,
      ticks,
      repeats: start === 'setInterval' || (isAgain && delay > 0),
    };
    if (running && isAgain) running.again = true;
    else if (running) polls.actedAt = now();
    ticksBySource.set(source, ticks);
    const tick = function (this: unknown, ...args: unknown[]): void {
      const [at, { actedAt }, own] = [now(), polls, { source, again: start === 'setInterval' }];
      const isPoll = timer.repeats || (delay > 0 && ticks.length > 0);
      ticks.unshift(at);
      ticks.length = Math.min(ticks.length, TICKS_OF_A_CHAIN);
      timer.due = at + delay;
      if (start !== 'setInterval') timers.delete(pool + String(id));
      running = own;
      try {
        if (typeof handler === 'function') Reflect.apply(handler, this, args);
        else window.eval(String(handler));
      } finally {
        running = undefined;
        if (isPoll) Object.assign(polls, { tickedAt: now(), tickGoesOn: polls.actedAt >= at || !own.again });
        // A bound function or a library's wrapper has the same code for every timer.
        if (own.again && delay > 0 && !code.includes('[native code]')) tellOfTick(source, at, actedAt);
      }
    };
    const id = call(tick, ...rest);
    timers.set(pool + String(id), timer);
    return id;
  });
}

export function watchTimers(): void {
  const kinds = [
    ['setTimeout', 'clearTimeout', 'timer'],
    ['setInterval', 'clearInterval', 'timer'],
    ['requestAnimationFrame', 'cancelAnimationFrame', 'frame'],
    ['requestIdleCallback', 'cancelIdleCallback', 'idle'],
  ] as const;
  const noting = (call: (...args: unknown[]) => unknown, args: unknown[]): unknown => {
    polls.actedAt = now();
    return call(...args);
  };
  wrap(window, 'fetch', noting);
  wrap(XMLHttpRequest.prototype, 'send', noting);
  wrap(WebSocket.prototype, 'send', noting);
  wrap(Storage.prototype, 'setItem', noting);
  for (const [start, stop, pool] of kinds) {
    track(start, pool);
    wrap(window, stop, (call, [id]) => {
      timers.delete(pool + String(id));
      return call(id);
    });
  }
}

/** A timer that is due in time and has not yet shown, since the call began, what it does. */
export function dueTimer({ waitedMs, remainingMs, idleTimers }: StillnessQuestion): string | undefined {
  const began = now() - waitedMs;
  const timer = [...timers.values()].find(({ source, due, ticks, repeats }) => {
    const hadItsChance = (ticks[repeats ? 0 : TICKS_OF_A_CHAIN - 1] ?? -Infinity) > began;
    return due <= now() + remainingMs && !hadItsChance && !idleTimers.includes(source);
  });
  return timer && `a timer of ${timer.delay} ms`;
}
