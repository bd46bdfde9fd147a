// What we ask of a worker, and what it tells us while it runs tests.
import type { PageReport } from './page/api';
import type { Place } from './suite';

/** A call that passed in the green run without waiting on a poll or a push. */
export interface GreenCall {
  ms: number;
  /** How many pushes had come by its end. */
  pushes: number;
}

export interface Job {
  /** Scripts that run in every document before the app's own. */
  initScripts?: string[];
  /** Reports the elements that locators resolve to, or hands them to an init script. */
  spy?: 'observe' | 'touch';
  /** URL patterns of the scripts whose responses are wanted. */
  scripts?: string[];
  /** Expressions by name, evaluated in the test's pages around each call. */
  checks?: Record<string, string>;
  /** By test and call. These calls give up once the page can no longer change. */
  green?: Record<string, Record<string, GreenCall>>;
  /** A module whose `plugin` export takes over the calls that have a locator, and what it is given. */
  plugin?: { module: string; data: unknown };
  /** Every call may give up early, whatever a green run showed. */
  hurried?: boolean;
  longestTestMs?: number;
  /** Timers that repeat and never do anything, which no call waits for. */
  idleTimers?: string[];
  /** Loads the spec file afresh, so that its variables start anew. */
  reload?: boolean;
}

export type Phase = 'setup' | 'body' | 'cleanup';

/** One call of a test to the browser. */
export interface Call {
  number: number;
  /** The same in each run of the test. */
  key: string;
  kind: 'action' | 'assertion' | 'wait' | 'read' | 'navigation';
  /** Playwright's name for it, such as `click` or `to.have.text`. */
  method: string;
  /** The text or key that it enters. */
  typed?: string;
  place?: Place;
  phase: Phase;
}

export interface EndedCall extends Call, GreenCall {
  passed: boolean;
  /** A poll or a push changed the page while it waited. */
  waitedOnBackground: boolean;
}

export interface AppRequest {
  id: string;
  method: string;
  url: string;
  type: 'page' | 'data' | 'asset' | 'socket' | 'api';
  body: string;
  phase: Phase;
}

export interface AppResponse {
  status: number;
  headers: { name: string; value: string }[];
  /** Present for HTML, JSON, JavaScript and CSS in UTF-8. */
  body?: string;
}

/** `read` lets a request go and asks to see its response. A response answers it without sending it. */
export type Ruling = 'send' | 'read' | 'block' | AppResponse;

export interface TestOutcome {
  id: string;
  status: 'passed' | 'failed' | 'skipped';
  ms: number;
  /** How many times its body called `expect`. */
  assertions: number;
  failure?: {
    message: string;
    byAssertion: boolean;
    /** The number of the call that failed, if one did. */
    call?: number;
    /** The call gave up before its timeout. */
    early: boolean;
    /** What it waited for last. */
    waitedFor?: string;
  };
}

export type Notice =
  | { type: 'began'; test: string }
  | { type: 'calling'; call: Call }
  | { type: 'called'; call: EndedCall }
  | { type: 'page'; report: PageReport }
  | { type: 'checked'; name: string; at: string }
  | { type: 'plugin'; message: unknown }
  | { type: 'ended'; outcome: TestOutcome }
  | { type: 'done'; reusable: boolean; problem?: string };

export type Question = { request: AppRequest; response?: undefined } | { request: AppRequest; response: AppResponse };

export type ToInside = { achilles: { job: Job } | { answers: number; answer: unknown } };
export type FromInside = { achilles: { notice: Notice } | { asks: number; question: Question } };

/** Whoever runs a job sees what happens, and decides what becomes of the page's requests. */
export interface Watcher {
  notice(notice: Notice): void;
  request(request: AppRequest): Ruling;
  /** A replacement, or nothing to leave the response as it is. */
  response(request: AppRequest, response: AppResponse): Promise<AppResponse | undefined>;
}

export function headerOf({ headers }: Pick<AppResponse, 'headers'>, wanted: string): string {
  return headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
}

export function formatOf(response: Pick<AppResponse, 'headers'>): 'html' | 'json' | 'script' | 'style' | undefined {
  const type = headerOf(response, 'content-type');
  if (/^text\/html/i.test(type)) return 'html';
  if (/[/+]json\s*(;|$)/i.test(type)) return 'json';
  if (/^text\/css/i.test(type)) return 'style';
  return /(java|ecma)script/i.test(type) ? 'script' : undefined;
}
