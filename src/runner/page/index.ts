import { textOf } from '../../element/page/tree';
import { CHANGED, SWITCHED } from './api';
import { report, soon } from './report';
import { stillness, watchChanges } from './stillness';
import { targetOf } from './target';

const MOST_TARGETS = 20;
const LONGEST_PAGE_TEXT = 50_000;

/** A hidden page draws no frame. */
const LONGEST_FRAME_MS = 100;

const startTimer = setTimeout.bind(window);
const requestFrame = requestAnimationFrame.bind(window);
let batch: Element[] = [];
let reportedText = '';

/** Playwright hands over the matches one by one, and all before the next microtask. */
function collect(element: Element, call: number): void {
  if (batch.push(element) > 1) return;
  soon(() => {
    const found = batch;
    batch = [];
    const values = [...document.querySelectorAll<HTMLInputElement>('input:not([type=password]), textarea')].map(
      ({ value }) => value,
    );
    const text = [textOf(document.documentElement), ...values].join('\n').slice(0, LONGEST_PAGE_TEXT);
    const pageText = text === reportedText ? undefined : text;
    reportedText = text;
    void report({
      type: 'seen',
      call,
      targets: found.slice(0, MOST_TARGETS).map(targetOf),
      count: found.length,
      pageText,
    });
  });
}

if (!window.__achillesRun) {
  watchChanges();
  for (const type of ['error', 'unhandledrejection']) addEventListener(type, () => void report({ type: 'error' }));
  window.__achillesRun = {
    on: true,
    switchTo(on) {
      this.on = on;
      dispatchEvent(new Event(SWITCHED));
    },
    stillness,
    nextFrame: () =>
      new Promise((resolve) => {
        requestFrame(() => startTimer(resolve));
        startTimer(resolve, LONGEST_FRAME_MS);
      }),
    note: (note) => void report({ type: 'note', note }),
    touch(element, order) {
      if (order !== 'touch') collect(element, Number(order));
      else if (this.onTouch?.(element)) throw new Error(CHANGED);
      return [element];
    },
  };
}
