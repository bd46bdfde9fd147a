import type { Locator, Page } from '@playwright/test';
import type { Address, ElementSource } from '../repository/address';
import { locate } from '../repository/locate';

export interface StepOptions {
  /** Narrows the nearest list (the element, or one that it lies within) to the matches that contain this text. */
  row?: string;
  timeout?: number;
}

export type WaitOptions = Pick<StepOptions, 'timeout'>;
export type Action = () => Promise<unknown>;

/** What all the steps of one test share. */
export class Session {
  /** The first tab, then each one that was switched to. */
  readonly tabs: [Page, ...Page[]];

  constructor(
    page: Page,
    readonly source: ElementSource,
    readonly settings: { timeout?: number; baseURL?: string },
  ) {
    this.tabs = [page];
  }

  get page(): Page {
    return this.tabs.findLast((tab) => !tab.isClosed()) ?? this.tabs[0];
  }

  /** An undefined timeout leaves the choice to Playwright's configuration. */
  limit(options?: WaitOptions): WaitOptions {
    return { timeout: options?.timeout ?? this.settings.timeout };
  }
}

/** The element that a step names. */
export class Target {
  constructor(
    readonly session: Session,
    readonly address: Address,
  ) {}

  locator(options?: StepOptions): Locator {
    return locate(this.session.page, this.address, options?.row);
  }

  limit(options?: WaitOptions): WaitOptions {
    return this.session.limit(options);
  }

  isWholeList(options?: StepOptions): boolean {
    return this.address.list === true && options?.row === undefined;
  }
}

export interface Step<Args extends unknown[], Result> {
  run: (session: Session, ...args: Args) => Promise<Result>;
  /** Follows the step's name in reports, so it must never hold a value that the test types. */
  subject?: (...args: Args) => string;
}

export function pageStep<Args extends unknown[], Result>(
  run: Step<Args, Result>['run'],
  subject?: (first: Args[0]) => string,
): Step<Args, Result> {
  return { run, subject: subject && ((...args) => subject(args[0])) };
}

/** A step whose first two arguments name an element and its page. */
export function elementStep<Args extends unknown[], Result>(
  run: (target: Target, ...args: Args) => Promise<Result>,
): Step<[elementName: string, pageName: string, ...Args], Result> {
  return {
    run: (session, elementName, pageName, ...args) =>
      run(new Target(session, session.source.address(elementName, pageName)), ...args),
    subject: (...[elementName, pageName]) => `${elementName} on ${pageName}`,
  };
}
