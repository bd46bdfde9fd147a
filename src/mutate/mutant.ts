import { digest } from '../project/digest';
import type { Released } from '../runner/guarded-watcher';
import type { AppResponse, Job } from '../runner/job';
import type { ObservedCall } from '../runner/observe';
import type { Place } from '../runner/suite';

export const FAMILIES = ['dom', 'network', 'script', 'custom'] as const;
export type Family = (typeof FAMILIES)[number];

/** What a mutant does to one run of a test. */
export interface Fault {
  job?: Job;
  /** A response answers the request in the app's place, and `read` asks for the app's. */
  request?(released: Released): AppResponse | 'read' | undefined;
  response?(released: Released, response: AppResponse): AppResponse | undefined | Promise<AppResponse | undefined>;
  /** Text that the fault has made up, which must not be saved into a record that was there before. */
  madeUp?: string[];
  /** For several mutants at once: those that have changed a response. */
  applied?: Set<string>;
  /** What shows that it applied: having changed a response, or word from the page. */
  proof: 'response' | 'page' | 'none';
}

/** A test that meets a mutant. */
export interface Cover {
  test: string;
  /** A guess at the chance that an assertion of this test catches it. */
  odds: number;
  /** An action of the test is bound to fail, which says nothing about its assertions. */
  blocksAction?: boolean;
  /** The mutated code gives what the real code gave throughout this test, so the test cannot tell them apart. */
  idle?: boolean;
  /** The line of the test near which the fault shows. */
  place?: Place;
}

export interface Mutant {
  id: string;
  family: Family;
  operator: string;
  /** The fault, in plain words. */
  what: string;
  /** The assertion that would catch it. */
  advice?: string;
  /** The route or request that it is on. */
  where?: string;
  /** For a script mutant, the code that it changes. */
  code?: {
    start: Place;
    end: { line: number; column: number };
    replacement: string;
    source?: string;
    /** If a map led there: the kind of expression that was served, and what the mutant does to it. */
    served?: { type: string; operator?: string; what: string };
  };
  /** Tests that catch one mutant of a neighbourhood often catch the others. */
  neighbourhood?: string;
  /** It is so plain that, if the test's very next check fails, no second run is needed to know why. */
  blunt?: boolean;
  /** For a hand-written mutant: parts of the titles of the tests that should catch it, and all that defines it. */
  expectedCatchers?: string[];
  definition?: string;
  covers: Cover[];
  fault(): Fault;
  /** The fault of several script mutants at once. */
  together?: (mutants: Mutant[]) => Fault;
  /** A slight mutant may be run together with others, but not with one that shares this: the two could undo each other. */
  clashesOn?: string;
}

/** One test's reason for a mutant. A mutant is made only if some test `warrants` it. */
export interface Aim {
  mutant: Omit<Mutant, 'covers'>;
  cover: Cover;
  warrants: boolean;
}

export function mutantId(operator: string, ...identity: unknown[]): string {
  return `${operator}-${digest(identity, 8)}`;
}

/** The aims must come in the suite's order, so that the same one describes a mutant in every run. */
export function gather(aims: Iterable<Aim>): Mutant[] {
  const gathered = new Map<string, { mutant?: Aim['mutant']; covers: Map<string, Cover> }>();
  for (const { mutant, cover, warrants } of aims) {
    const entry = gathered.get(mutant.id) ?? { covers: new Map<string, Cover>() };
    gathered.set(mutant.id, entry);
    if (warrants) entry.mutant ??= mutant;
    const known = entry.covers.get(cover.test);
    const best = known && known.odds >= cover.odds ? known : cover;
    entry.covers.set(cover.test, { ...best, idle: cover.idle && (known?.idle ?? true) });
  }
  return [...gathered.values()].flatMap(({ mutant, covers }) =>
    mutant ? { ...mutant, covers: [...covers.values()] } : [],
  );
}

/** The test's first check from a call on, and whether it acts again before that. */
export function nextCheck(calls: ObservedCall[], from: number): { place?: Place; atOnce: boolean } | undefined {
  const later = calls.filter(({ number, phase }) => number >= from && phase !== 'cleanup');
  const at = later.findIndex(({ kind }) => kind === 'assertion' || kind === 'read');
  const between = later.slice(0, at).filter(({ number }) => number > from);
  return at < 0 ? undefined : { place: later[at]?.place, atOnce: between.every(({ kind }) => kind === 'wait') };
}
