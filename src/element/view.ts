import type { Lineage, PrintQuery } from './fingerprint';
import type { Selector } from '../repository/address';

/** Names one element for as long as its document lives. */
export type Ref = string;

export type Region = 'banner' | 'navigation' | 'contentinfo' | 'complementary' | 'main' | '';
export type State = 'checked' | 'selected' | 'expanded' | 'pressed' | 'current';

export interface Field {
  /** The `type` of an input, else `textarea`, `select`, `editor`, or `picker` for a select built of other elements. */
  type: string;
  /** The `name` attribute. */
  key: string;
  value: string;
  placeholder: string;
  autocomplete: string;
  required: boolean;
  readOnly: boolean;
  pattern?: string;
  min?: string;
  max?: string;
  minLength?: number;
  maxLength?: number;
  options?: { label: string; value: string; selected: boolean }[];
  /** The text around the field that explains it. */
  help: string;
  /** The error that the page shows for this field. */
  problem?: { ref?: Ref; text: string };
  /** Why the browser's own validation refuses the value. */
  browserProblem?: string;
}

export interface PageElement {
  ref: Ref;
  kind: 'control' | 'field' | 'heading' | 'text';
  tag: string;
  role: string;
  name: string;
  text: string;
  /** Its `textContent` holds more than `text`. */
  hasMoreText?: boolean;
  /** Ids, classes, icons and titles: what tells the purpose of a control that has no name. */
  hint: string;
  /** The best of its title, test id, name and id. */
  caption?: string;
  classes: string[];
  region: Region;
  fontSize: number;
  /** Where it starts, as a part of the window's width. */
  left: number;
  states: Partial<Record<State, string>>;
  /** Elements with equal groups are alike: the same part of several rows, or the links of one menu. */
  group: string;
  href?: string;
  level?: number;
  disabled?: boolean;
  covered?: boolean;
  opensMenu?: boolean;
  submits?: boolean;
  inCode?: boolean;
  inFrame?: boolean;
  inColumnHeader?: boolean;
  /** The index of the table cell that holds it. */
  column?: number;
  row?: Ref;
  /** Its row shows a record, and is no entry of a menu or a toolbar. */
  inData?: boolean;
  form?: Ref;
  dialog?: Ref;
  /** The status or error message that this text is part of. */
  message?: { ref: Ref; error: boolean };
  field?: Field;
}

export interface Row {
  ref: Ref;
  text: string;
  classes: string[];
}

export interface List {
  /** Equal for the same list before and after a reload. */
  signature: string;
  region: Region;
  /** Each row is a single control, as in a menu. */
  simple: boolean;
  dialog?: Ref;
  rows: Row[];
}

export interface Form {
  ref: Ref;
  /** `get` or `post` where the markup says so. */
  method: string;
  action: string;
  hint: string;
  /** It holds the id of a record that exists. */
  carriesId: boolean;
  /** The browser checks the fields before it submits. */
  validates: boolean;
}

export interface Dialog {
  ref: Ref;
  name: string;
}

/** What a user can see and do on a page at one moment. */
export interface View {
  url: string;
  title: string;
  elements: PageElement[];
  lists: List[];
  forms: Form[];
  /** Open dialogs, the topmost last. */
  dialogs: Dialog[];
  /** Elements that show more when the pointer is over them. */
  hovers: Ref[];
  /** Where the root element names its colour scheme. */
  theme?: { css: string; attribute: string; value: string };
  /** A digest of what the app keeps in the browser. */
  storage: string;
}

/** `act`: found by what it is called. `read`: found by where it is, so that its text can be asserted. */
export type Purpose = 'act' | 'read';

/** What the markup of a row says about which record it shows. */
export interface RowIdentity {
  urls: string[];
  ids: string[];
}

export interface ScanOptions {
  /** Signatures of lists seen before, which stay lists when one row is left. */
  knownLists: string[];
  /** The source of a pattern for texts that always lie in a row, even a lone one. */
  rowText: string;
}

/** The script that Achilles puts in every frame. */
export interface PageScript {
  /** A `View` as JSON, which crosses to Node many times faster than objects do. */
  scan(options: ScanOptions): string;
  refOf(element: Element): Ref;
  selectorsFor(ref: Ref, purpose: Purpose): Selector[];
  /** Selectors for the ancestors that hold all of `wanted` and none of `others`. */
  scopesFor(wanted: Ref[], others: Ref[]): Selector[];
  hiddenAmong(refs: Ref[]): Ref[];
  identityOf(row: Ref): RowIdentity;
  /** A list of `Printed`, as JSON. */
  prints(query: PrintQuery): string;
  shownNow(typed: string[]): string[];
  obstacleTo(ref: Ref): string | undefined;
  lineageOf(ref: Ref): Lineage;
  storageDigest(): string;
  beginAction(): void;
  /** Resolves to false when the page is still busy after `limitMs`. */
  untilQuiet(limitMs: number): Promise<boolean>;
  /** Runs now what the last action put off until later. Returns whether there was anything. */
  runDeferred(): boolean;
}

declare global {
  interface Window {
    __achilles?: PageScript;
  }
}
