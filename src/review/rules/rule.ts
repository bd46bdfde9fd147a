import type { Change } from '../change';
import type { Event } from '../playwright/traced-test';
import type { Site } from '../trace/value';

export interface Objection {
  /** Where it may be reported, best first. The first in an edited file is taken. */
  sites: (Site | undefined)[];
  message: string;
}

export interface Rule {
  name: string;
  check: (change: Change) => Iterable<Objection>;
}

export function sitesOf({ site, flow }: Event): Site[] {
  return [site, ...flow.via];
}
