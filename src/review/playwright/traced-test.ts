import type { Tracer } from '../trace/frame';
import type { Flow, Site, Value } from '../trace/value';
import type { Claim } from './claim';

export interface Assertion {
  kind: 'assertion';
  /** The matcher or step, as it was written. */
  name: string;
  claim: Claim;
  site: Site;
  flow: Flow;
  timeout?: Value;
  soft?: boolean;
}

/** Any other call that leaves the project's code. Those of Playwright's runner are named like `test.skip`. */
export interface Action {
  kind: 'action';
  name: string;
  receiver?: Value;
  args: Value[];
  site: Site;
  flow: Flow;
}

export type Event = Assertion | Action;

/** All that a test does, in order, with its hooks, fixtures and helpers written out. */
export interface TracedTest {
  /** The spec. `site` may be in a function that it calls. */
  file: string;
  site: Site;
  /** Those of its groups, then its own. */
  titles: string[];
  tags: string[];
  events: Event[];
  /** It is a function that no test calls, traced by itself. */
  uncalled?: boolean;
}

/** What the models of Playwright's parts share while one file is traced. */
export interface Recording {
  tracer: Tracer;
  events: Event[];
}

export function actionsOf(test?: TracedTest): Action[] {
  return test?.events.filter((event): event is Action => event.kind === 'action' && !event.flow.unreachable) ?? [];
}

export function assertionsOf(test?: TracedTest): Assertion[] {
  return test?.events.filter((event) => event.kind === 'assertion') ?? [];
}
