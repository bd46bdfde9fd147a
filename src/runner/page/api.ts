// What the runner's script in the page offers, and what it reports.

export const BINDING = '__achillesReport';
export const ENGINE = 'achilles';
/** What a look at the page throws when it has changed the page. */
export const CHANGED = 'achilles changed the page';
/** An event on the window, after `on` has changed. */
export const SWITCHED = 'achilles-switched';

/** Between the steps of a path. */
export const INSIDE = ' > ';

/** Who an element is, in terms that hold from run to run. The rows of one list are all the same element. */
export interface Target {
  route: string;
  /** From `<body>` down to the element. */
  path: string;
  /** For people: `the "Save" button`. */
  name: string;
  text: string;
  isPassword: boolean;
  /** The list of which it is a row or lies in a row, or else the list that it holds. */
  list?: { path: string; name: string; rows: number; relation: 'in' | 'holds' };
}

export type PageReport =
  /** All that a call's locator resolved to on its latest look, and the page's text if that is new. */
  | { type: 'seen'; call: number; targets: Target[]; count: number; pageText?: string }
  /** A message has come from the server, and a push or a poll has changed the page. */
  | { type: 'push' | 'background' }
  /** A timer that repeats has run on a still page. It `acted` if the page then changed or sent something. */
  | { type: 'tick'; source: string; acted: boolean }
  | { type: 'send'; url: string; data: string }
  | { type: 'error' }
  /** From an init script of the job's. */
  | { type: 'note'; note: unknown };

export interface StillnessQuestion {
  waitedMs: number;
  remainingMs: number;
  sinceWriteMs: number;
  idleTimers: string[];
}

export interface Stillness {
  unchangedMs: number;
  /** What could still change the page. */
  expecting?: string;
}

export interface RunnerPage {
  /** False while a test cleans up. */
  on: boolean;
  switchTo(on: boolean): void;
  /** Set by an init script that wants the elements which locators find. True if it has changed the page. */
  onTouch?: (element: Element) => boolean;
  touch(element: Element, order: string): Element[];
  note(note: unknown): void;
  nextFrame(): Promise<void>;
  stillness(question: StillnessQuestion): Stillness;
}

declare global {
  interface Window {
    __achillesRun: RunnerPage;
    __achillesReport: (report: PageReport) => Promise<boolean>;
  }
}
