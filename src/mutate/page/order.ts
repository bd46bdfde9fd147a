import type { DomOrder } from '../dom/operator';

/** What the page is to do in one run. */
export interface PageOrder {
  dom?: DomOrder;
  /** Scripts are served changed: with probes, or with one mutant. */
  scripts?: true;
}

/** `applied` has the id of a script mutant. Each hit is a script's number, a probe's number and the facts that are new. */
export type PageNote = { applied: string } | { hits: [script: number, probe: number, facts: number][] };

/** What a probe has seen, as bits. */
export const FACT = { truthy: 1, falsy: 2, equal: 4, numbers: 8, notZero: 16, notOne: 32 };

export type ProbeKind = 'value' | 'left' | 'right';

declare global {
  interface Window {
    __achillesObey(order: PageOrder): void;
    __achillesProbe?: (script: number, probe: number, kind: ProbeKind, value: unknown) => unknown;
    __achillesMutant?: (id: string) => boolean;
  }
}
