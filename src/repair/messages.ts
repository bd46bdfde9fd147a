// Between a repair run and its plug-in in the worker.
import type { Selector } from '../repository/address';
import type { Link } from '../runner/inside/links';
import type { Place } from '../runner/suite';
import type { Known } from './known';
import type { Edit } from './source/edit';
import type { SourceFiles } from './source/path';

/** A locator that a test expects to find nothing. */
export interface Absence {
  selector: string;
  links: Link[];
  isCall: boolean;
  place?: Place;
  files: SourceFiles;
}

export interface Orders {
  files: SourceFiles;
  /** What the lock knows of these tests' locators. */
  known: Known[];
  /** Whether to look for what a broken locator used to find. */
  rescues: boolean;
  /** Changes that have been found already, by piece. */
  changes: [string, Selector][];
  /** Tried on every page, to see whether they can find anything at all. */
  probes: Absence[];
  /** Where screenshots go. */
  folder: string;
}

export interface Heal {
  /** The pieces, each with its code as the lock has it, and what it becomes. */
  changes: { key: string; code: string; selector: Selector; edits: Edit[] }[];
  before: string;
  after: string;
  place?: Place;
  /** Of an absence check that could no longer fail. */
  absence?: string;
}

export interface Decline {
  why: 'gone' | 'ambiguous' | 'blocked' | 'value' | 'effect' | 'unwritable';
  detail: string;
  locator: string;
  /** The element as the lock has it. */
  before?: string;
  screenshot?: string;
  place?: Place;
}

/** One call that had a locator. */
export interface Use extends Known {
  /** The keys of its pieces, and the line and method of the call. */
  pieces: string[];
  at: string;
  /** It found this only with a changed piece. */
  mended?: boolean;
}

export type Message =
  /** A candidate is about to be tried, so the guard must be strict from here on. */
  | { type: 'trying' }
  | { type: 'test'; uses: Use[]; heals: Heal[]; decline?: Decline; absences: Absence[]; errors: string[] };
