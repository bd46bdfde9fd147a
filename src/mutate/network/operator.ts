import type { AppResponse } from '../../runner/job';
import type { Released } from '../../runner/guarded-watcher';
import type { Exchange } from '../../runner/observe';

/** One fault in one kind of request. It either answers in the app's place or changes the app's answer. */
export interface NetworkFault {
  variant?: string;
  what: string;
  advice: string;
  odds: number;
  /** The default is true. */
  warrants?: boolean;
  /** It only makes a value wrong. Faults that share this key might make two values wrong alike. */
  wrongValueOf?: string;
  answer?: (released: Released) => AppResponse;
  /** The new body, or nothing if this one lacks what the fault changes. It lists the text that it makes up. */
  change?: (body: string, madeUp: string[]) => string | undefined;
}

/** What the test had before its eyes after the exchange. */
export interface Seen {
  /** For people: `GET /api/orders/:id`. */
  request: string;
  onPage: (text: string) => boolean;
  /** Whether it lies in an element that the test checks. */
  checked: (text: string) => boolean;
}

export interface NetworkOperator {
  name: string;
  faults: (exchange: Exchange, seen: Seen) => NetworkFault[];
}
