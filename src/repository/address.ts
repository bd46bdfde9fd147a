export interface Pattern {
  regex: string;
  flags?: string;
}

/** One strategy (`css`, `xpath`, `id`, `text`, `testid`, `placeholder`, `label` or `role`) and what narrows it. */
export interface Selector {
  css?: string;
  xpath?: string;
  id?: string;
  text?: string | Pattern;
  testid?: string;
  placeholder?: string;
  label?: string;
  role?: string;
  name?: string | Pattern;
  exact?: boolean;
  /** The level of a `heading`. */
  level?: number;
  /** Keeps only the matches that contain this text. */
  hasText?: string | Pattern;
  /** Keeps only the matches that are visible. */
  visible?: boolean;
  /** Searches inside the matches of another selector. */
  within?: Selector;
  /** Used while this selector matches nothing. */
  fallback?: Selector;
}

export interface FrameSelector {
  css?: string;
  xpath?: string;
}

/** Everything that is needed to find an element, with names already looked up. */
export interface Address {
  /** The entry's page and name, if it is from a repository. */
  entry?: [page: string, element: string];
  selector: Selector;
  list?: boolean;
  /** The entry that this one lies in, such as the row of a button. */
  within?: Address;
  frame?: FrameSelector | FrameSelector[];
  frameIndex?: 'first' | 'last' | number;
}

export interface ElementSource {
  address(elementName: string, pageName: string): Address;
}
