import type { View } from '../element/view';
import type { Finding } from '../findings/finding';
import type { Aim, Datum, Step, Target } from '../plan/plan';

/** A route pattern with one shape. A dialog or a tab is a screen of its own. */
export interface Screen {
  /** As users say it: `Add group`. */
  title: string;
  /** Its page in the repository: `AddGroupPage`. */
  page: string;
  url: string;
  kind: 'page' | 'tab' | 'dialog';
  /** For one of many screens that show a record each, what kind of record. */
  record?: string;
  /** The shortest known way here. */
  path: Step[];
  /** The screen from which it was first reached. */
  parent?: Screen;
  view: View;
  /** Entries for the rows of its lists, by signature. */
  lists: Map<string, Target>;
}

/** A screen, perhaps with a menu or a section opened. */
export interface Place {
  screen: Screen;
  opening: Step[];
}

export interface RowChange {
  effect: 'narrowed' | 'replaced' | 'extended' | 'sorted';
  /** What the rows are. */
  noun: string;
  checks: Step[];
  direction?: 'asc' | 'desc';
}

/** Assertions that hold after an action and did not before it, by what they are about. */
export interface Change {
  url: Step[];
  heading: Step[];
  messages: Step[];
  /** The state of the control that was pressed, and the colour scheme. */
  state: Step[];
  appeared: Step[];
  vanished: Step[];
  rows?: RowChange;
}

/** One control, pressed once. */
export interface Move {
  from: Place;
  to: Screen;
  label: string;
  /** What the control belongs to: the label of a select, or the heading over a group of links. */
  topic: string;
  /** Equal for the controls of one menu or panel. */
  group: string;
  role: string;
  inRow: boolean;
  inChrome: boolean;
  destructive: boolean;
  /** The control went away with the menu or dialog that it was in. */
  wentAway: boolean;
  /** The page was loaded anew. */
  reloaded: boolean;
  steps: Step[];
  change: Change;
  /** Closes the dialog that the control opened, and sees it gone. */
  close?: Step[];
  /** Assertions that still hold after a reload. */
  remembered?: Step[];
}

export interface Attempt {
  steps: Step[];
  checks: Step[];
}

export interface Search {
  place: Place;
  label: string;
  /** What it finds, where that is known. */
  noun?: string;
  /** Equal for one search box that several screens show. */
  identity: string;
  matching?: Attempt;
  nothing?: Attempt;
}

export interface Refusal extends Attempt {
  /** What was wrong: `an empty form`, `an invalid URL`. */
  input: string;
  data: Record<string, Datum>;
}

export interface Toggle extends Attempt {
  label: string;
  /** Views of the list that show the record in only one of the two states. */
  filters: (Attempt & { label: string; hides: boolean })[];
}

/** A kind of record, and how a user makes, finds, changes and removes one. Its marked name is the datum `name`. */
export interface RecordKind {
  noun: string;
  screen: Screen;
  data: Record<string, Datum>;
  onServer: boolean;
  /** Each run of a test would leave one behind on an existing record, or where nobody can see it. */
  litters: boolean;
  create: Attempt;
  /** Leads from anywhere to where the record shows. Missing when it shows nowhere, or is gone after a reload. */
  find?: Step[];
  /** The record shows as soon as it is created, in the place that `find` leads to, and a reload posts nothing. */
  landsThere: boolean;
  /** The row or heading that shows it. */
  holder?: Aim;
  /** Assertions that the holder shows what was typed. */
  shown: Step[];
  edit?: Attempt & { shown: Step[]; cancel?: Step[] };
  remove?: Attempt & { loaded: Step[]; cancel?: Step[] };
  toggles: Toggle[];
  refusals: Refusal[];
}

export interface SignIn {
  /** Up to the form. */
  reach: Step[];
  /** From the form on, with the login from the environment. */
  enter: Step[];
  checks: Step[];
  /** The session does not outlive its tab, so each test signs in. */
  perTest: boolean;
  /** A second session ends the first, so no test may start one of its own. */
  exclusive?: boolean;
  wrongPassword?: Attempt & { data: Record<string, Datum> };
  signOut?: Attempt;
}

export interface Skipped {
  what: string;
  why: string;
}

export interface LeftBehind {
  what: string;
  where: string;
}

export interface AppMap {
  /** Closes a cookie banner. */
  arrival: Step[];
  signIn?: SignIn;
  screens: Screen[];
  /** What the first screen shows. */
  start: Step[];
  moves: Move[];
  searches: Search[];
  records: RecordKind[];
  findings: Finding[];
  skipped: Skipped[];
  leftBehind: LeftBehind[];
}

export function pathTo({ screen, opening }: Place): Step[] {
  return [...screen.path, ...opening];
}
