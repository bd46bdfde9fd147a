import type { View } from '../element/view';
import type { Finding } from '../findings/finding';

/** What happened during one step, and what the page showed after it. */
export interface Observation {
  view: View;
  exceptions: string[];
  /** The answers of the app's own servers. */
  responses: { method: string; path: string; status: number; isPage: boolean }[];
}

export interface Oracle {
  name: string;
  check(observation: Observation): Pick<Finding, 'title' | 'observed'>[];
}
