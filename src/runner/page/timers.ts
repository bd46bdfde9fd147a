import { now, wrap } from './report';

/** What has been armed again this often since a call began is a clock or a poll, and has had its chance. */
const TICKS_OF_A_CHAIN = 2;

interface Timer {
  due: number;
  delay: number;
  /** When timers with this delay and this code last ran. */
  ticks: number[];
  repeats: boolean;
}

const timers = new Map<string, Timer>();
const ticksBySource = new Map<string, number[]>();

export const polls = { tickedAt: -Infinity };

function track(
  start: 'setTimeout' | 'setInterval' | 'requestAnimationFrame' | 'requestIdleCallback',
  pool: string,
): void {
  wrap(window, start, (call, [handler, ...rest]) => {
    const delay = pool === 'timer' ? Number(rest[0]) || 0 : 0;
    const source = `${start} ${delay} ${typeof handler === 'function' ? Function.prototype.toString.call(handler).slice(0, 80) : ''}`;
    const ticks = ticksBySource.get(source) ?? [];
    const timer = { due: now() + delay, delay, ticks, repeats: start === 'setInterval' };
    ticksBySource.set(source, ticks);
    const tick = function (this: unknown, ...args: unknown[]): void {
      if (timer.repeats || (delay > 0 && ticks.length > 0)) polls.tickedAt = now();
      ticks.unshift(now());
      ticks.length = Math.min(ticks.length, TICKS_OF_A_CHAIN);
      timer.due = now() + delay;
      if (!timer.repeats) timers.delete(pool + String(id));
      if (typeof handler === 'function') Reflect.apply(handler, this, args);
      else window.eval(String(handler));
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
  for (const [start, stop, pool] of kinds) {
    track(start, pool);
    wrap(window, stop, (call, [id]) => {
      timers.delete(pool + String(id));
      return call(id);
    });
  }
}

/** A timer that is due in time and has not yet shown, since the call began, what it does. */
export function dueTimer(waitedMs: number, remainingMs: number): string | undefined {
  const began = now() - waitedMs;
  const timer = [...timers.values()].find(({ due, ticks, repeats }) => {
    const hadItsChance = (ticks[repeats ? 0 : TICKS_OF_A_CHAIN - 1] ?? -Infinity) > began;
    return due <= now() + remainingMs && !hadItsChance;
  });
  return timer && `a timer of ${timer.delay} ms`;
}
