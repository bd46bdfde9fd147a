const QUIET_MS = 60;
const LONGEST_FRAME_MS = 250;
/** Timers up to this long are waited for: debounces and transitions. */
const SHORT_TIMER_MS = 600;
/** Timers up to this long are run early before the page is left: undo periods and delayed saves. */
const DEFERRED_TIMER_MS = 10_000;
const SHORT_ANIMATION_MS = 450;
/** What has happened this often since the last action is a clock or a poll, and is not waited for. */
const TICKS_OF_A_NODE = 8;
const TICKS_OF_A_TIMER = 3;

interface Timer {
  run: () => void;
  delay: number;
  awaited: boolean;
  byAction: boolean;
}

const startTimer = window.setTimeout.bind(window);
const stopTimer = window.clearTimeout.bind(window);
const nextFrame = window.requestAnimationFrame.bind(window);
const now = performance.now.bind(performance);

const timers = new Map<number, Timer>();
let timerRuns = new Map<string, number>();
let nodeChanges = new WeakMap<Node, number>();
let lastChange = now();
let acted = false;

const observer = new MutationObserver((records) => {
  for (const node of new Set(records.map((record) => record.target))) {
    const changes = (nodeChanges.get(node) ?? 0) + 1;
    nodeChanges.set(node, changes);
    if (changes <= TICKS_OF_A_NODE) lastChange = now();
  }
});

function observe(root: Node): void {
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

export function watchActivity(): void {
  observe(document);
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its receiver below
  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (this: Element, init: ShadowRootInit): ShadowRoot {
    const root = attachShadow.call(this, init);
    observe(root);
    return root;
  };
  window.setTimeout = trackTimer as typeof window.setTimeout;
  window.clearTimeout = window.clearInterval = ((id: number): void => {
    timers.delete(id);
    stopTimer(id);
  }) as typeof window.clearTimeout;
}

function trackTimer(handler: TimerHandler, delay = 0, ...args: unknown[]): number {
  if (typeof handler !== 'function') return startTimer(handler, delay);
  const source = `${delay} ${Function.prototype.toString.call(handler).slice(0, 80)}`;
  const ticking = (timerRuns.get(source) ?? 0) >= TICKS_OF_A_TIMER;
  const run = (): void => {
    timers.delete(id);
    timerRuns.set(source, (timerRuns.get(source) ?? 0) + 1);
    Reflect.apply(handler, window, args);
  };
  const id: number = startTimer(run, delay);
  timers.set(id, { run, delay, awaited: !ticking && delay <= SHORT_TIMER_MS, byAction: acted && !ticking });
  return id;
}

export function beginAction(): void {
  acted = true;
  timerRuns = new Map();
  nodeChanges = new WeakMap();
}

function isAnimating(): boolean {
  return document.getAnimations().some((animation) => {
    const end = Number(animation.effect?.getComputedTiming().endTime);
    return animation.playState === 'running' && end <= SHORT_ANIMATION_MS;
  });
}

/** The quiet is counted from now, because an answer that has just arrived may not be on the page yet. */
export async function untilQuiet(limitMs: number): Promise<boolean> {
  const start = now();
  while (now() - start < limitMs) {
    // Many effects start only with the next frame, which a busy machine draws late and a hidden tab never.
    await new Promise((resolve) => {
      nextFrame(() => startTimer(resolve));
      startTimer(resolve, LONGEST_FRAME_MS);
    });
    const waiting = document.readyState === 'loading' || [...timers.values()].some((timer) => timer.awaited);
    if (!waiting && now() - Math.max(lastChange, start) >= QUIET_MS && !isAnimating()) return true;
  }
  return false;
}

export function runDeferred(): boolean {
  const deferred = [...timers].filter(([, timer]) => timer.byAction && timer.delay <= DEFERRED_TIMER_MS);
  for (const [id, timer] of deferred) {
    stopTimer(id);
    startTimer(timer.run);
  }
  return deferred.length > 0;
}
