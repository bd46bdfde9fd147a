import type { Locator, Page } from '@playwright/test';
import type { ElementSource } from '../repository/address';
import { locate } from '../repository/locate';
import { dialogs } from './dialogs';
import { input } from './input';
import { navigation } from './navigation';
import { requests } from './requests';
import { Session, type Step, type StepOptions } from './step';
import { storage } from './storage';
import { tabs } from './tabs';
import { verifyingElements } from './verifying-elements';
import { verifyingLists } from './verifying-lists';
import { verifyingPages } from './verifying-pages';

export type { StepOptions } from './step';

const CALLS = {
  ...navigation,
  ...tabs,
  ...input,
  ...dialogs,
  ...requests,
  ...storage,
  ...verifyingPages,
  ...verifyingElements,
  ...verifyingLists,
};

/** Runs `body` as one entry of a report. `method` is the running step: the frame that called it is the user's line. */
export type Report = <T>(title: string, body: () => Promise<T>, method: (...args: never[]) => unknown) => Promise<T>;

export interface StepsOptions {
  /** Bounds every action and assertion. Without it, Playwright's configured timeouts apply. */
  timeout?: number;
  baseURL?: string;
  report?: Report;
}

type Methods<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends Step<infer Args, infer Result>
    ? (...args: Args) => Promise<Result>
    : never;
};

class StepsBase {
  readonly #session: Session;
  readonly #report: Report;

  constructor(page: Page, source: ElementSource, { report, ...settings }: StepsOptions = {}) {
    this.#session = new Session(page, source, settings);
    this.#report = report ?? (async (_title, body) => body());
  }

  /** The tab that steps act on. */
  get page(): Page {
    return this.#session.page;
  }

  locator(elementName: string, pageName: string, options?: StepOptions): Locator {
    return locate(this.page, this.#session.source.address(elementName, pageName), options?.row);
  }

  static {
    for (const [name, { run, subject }] of Object.entries(CALLS) as [string, Step<unknown[], unknown>][]) {
      function method(this: StepsBase, ...args: unknown[]): Promise<unknown> {
        const title = subject ? `${name} ${subject(...args)}` : name;
        return this.#report(title, () => run(this.#session, ...args), method);
      }
      Object.defineProperty(this.prototype, name, { value: method, writable: true, configurable: true });
    }
  }
}

export class Steps extends (StepsBase as new (
  ...args: ConstructorParameters<typeof StepsBase>
) => StepsBase & Methods<typeof CALLS>) {}
