import type { Stillness, StillnessQuestion } from './api';
import { awaitedMessage, pushes, watchChannels } from './channels';
import { hasUnsettledWork, watchPromises } from './promises';
import { now, report, wrap } from './report';
import { AFTER_A_TICK_MS, dueTimer, polls, watchTimers } from './timers';

/** A change this soon after a push or a poll, with no input in between, is put down to it. */
const AFTERMATH_MS = 1000;

const roots: (Document | ShadowRoot)[] = [];
let changedAt = now();
let inputAt = -Infinity;
let reportedAt = -Infinity;

const observer = new MutationObserver(() => {
  changedAt = polls.actedAt = now();
  const causedAt = Math.max(
    pushes.arrivedAt,
    polls.tickGoesOn || changedAt - polls.tickedAt < AFTER_A_TICK_MS ? polls.tickedAt : -Infinity,
  );
  if (causedAt <= Math.max(inputAt, reportedAt) || changedAt - causedAt > AFTERMATH_MS) return;
  reportedAt = changedAt;
  void report({ type: 'background' });
});

function observe(root: Document | ShadowRoot): void {
  roots.push(root);
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

export function watchChanges(): void {
  observe(document);
  wrap(Element.prototype, 'attachShadow', (attach, args) => {
    const root = attach(...args) as ShadowRoot;
    observe(root);
    return root;
  });
  for (const type of ['pointerdown', 'click', 'keydown', 'input'])
    addEventListener(type, () => (inputAt = now()), true);
  // These change what a test can see, and no node.
  for (const type of ['scroll', 'hashchange', 'popstate', 'focusin'])
    addEventListener(type, () => (changedAt = now()), true);
  watchTimers();
  watchChannels();
  watchPromises();
}

function isAnimating(remainingMs: number): boolean {
  return roots
    .flatMap((root) => root.getAnimations())
    .some(
      ({ playState, effect, currentTime }) =>
        playState === 'running' && Number(effect?.getComputedTiming().endTime) - Number(currentTime) <= remainingMs,
    );
}

export function stillness(question: StillnessQuestion): Stillness {
  const { remainingMs, sinceWriteMs } = question;
  const isPlaying = [...document.querySelectorAll<HTMLMediaElement>('video, audio')].some(({ paused }) => !paused);
  const expecting = [
    document.readyState === 'loading' && 'the document',
    dueTimer(question),
    hasUnsettledWork() && 'a promise',
    awaitedMessage(sinceWriteMs),
    (isPlaying || isAnimating(remainingMs)) && 'an animation',
    document.querySelector('meta[http-equiv=refresh i]') && 'a refresh',
  ].find((reason) => typeof reason === 'string');
  return { unchangedMs: now() - changedAt, expecting };
}
