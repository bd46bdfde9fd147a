import type { ObservedCall } from '../../runner/observe';
import type { Target } from '../../runner/page/api';

/** How one call meets a fault on one of its elements. */
export interface Meeting {
  /** The path of the element to change, if it is not the target: its list. */
  path?: string;
  /** Tells faults of one operator on one element apart. */
  variant?: string;
  what: string;
  advice: string;
  warrants: boolean;
  /** Without them, they follow from when the test next checks something. */
  odds?: number;
  blocksAction?: boolean;
}

/** `meet` runs in Node, on what the green run saw. `apply` runs in the page, each time a locator finds the element. */
export interface DomOperator {
  name: string;
  /** A check of the text of something around the element meets the fault too. */
  showsInText?: boolean;
  meet(call: ObservedCall, target: Target): Meeting | undefined;
  /** For a fault in a list, `element` is the row that the locator found, or the first. */
  apply(element: Element, applied: () => void, variant?: string): void;
}

export interface DomOrder {
  operator: string;
  route: string;
  path: string;
  isList: boolean;
  variant?: string;
}

const READS_TEXT =
  /^(to\.(have|contain)\.text|to\.match\.aria|textContent|innerText|innerHTML|evalOnSelector|ariaSnapshot)/;

export function readsText({ method }: ObservedCall): boolean {
  return READS_TEXT.test(method);
}

export function checks({ kind }: ObservedCall): boolean {
  return kind === 'assertion' || kind === 'read';
}
