import type { Frame, Locator, Page } from '@playwright/test';
import { locationOf } from '../../project/stack-frame';
import type { Address } from '../../repository/address';
import { locate, locatorHook } from '../../repository/locate';
import type { Place } from '../suite';

const FACTORIES =
  'locator getByRole getByText getByLabel getByPlaceholder getByTestId getByAltText getByTitle frameLocator contentFrame owner filter visible first last nth and or describe';
const DEEPEST_STACK = 12;

/** One call in the making of a locator, as plain data. `entry` stands for all that a repository entry made. */
export interface Link {
  method: string;
  args: unknown[];
  /** The calls that led to it, innermost first. */
  stack: Place[];
}

interface Made {
  parent?: Made;
  method: string;
  args: unknown[];
  stack?: string;
}

type Factories = Record<string, (...args: unknown[]) => unknown>;

const made = new WeakMap<object, Made>();
let queried: { selector: string; made?: Made } | undefined;
let depth = 0;
let watching = false;

function wrapFactories(prototype: Factories): void {
  for (const method of FACTORIES.split(' ')) {
    const original = prototype[method];
    if (!original) continue;
    prototype[method] = function factory(this: object, ...args): unknown {
      // Each getBy… calls `locator` in turn.
      if (depth++ > 0) return finished(() => original.apply(this, args));
      const result = finished(() => original.apply(this, args)) as object;
      const link: Made = { parent: made.get(this), method, args };
      const { stackTraceLimit } = Error;
      Error.stackTraceLimit = DEEPEST_STACK;
      Error.captureStackTrace(link, factory);
      Error.stackTraceLimit = stackTraceLimit;
      made.set(result, link);
      return result;
    };
  }
}

function finished<T>(make: () => T): T {
  try {
    return make();
  } finally {
    depth--;
  }
}

/** From now on, each locator remembers the calls that made it. */
export function watchLocators(page: Page): void {
  if (watching) return;
  watching = true;
  const [locator, frameLocator] = [page.locator('*'), page.frameLocator('*')];
  for (const owner of [page, page.mainFrame(), locator, frameLocator])
    wrapFactories(Object.getPrototypeOf(owner) as Factories);
  // Not public: a locator asks itself for its selector just before each call that it sends.
  const prototype = Object.getPrototypeOf(locator) as { selectorForQuery(this: object): string };
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its receiver below
  const { selectorForQuery } = prototype;
  prototype.selectorForQuery = function (): string {
    queried = { selector: selectorForQuery.call(this), made: made.get(this) };
    return queried.selector;
  };
  locatorHook.__achillesLocated = (located, address, row) =>
    made.set(located, { method: 'entry', args: [address, row] });
}

export function selectorOf(locator: Locator): string {
  const selector = (locator as unknown as { selectorForQuery(): string }).selectorForQuery();
  queried = undefined;
  return selector;
}

function plain(value: unknown): unknown {
  if (value instanceof RegExp) return { $regex: [value.source, value.flags] };
  if (!value || typeof value !== 'object' || Array.isArray(value)) return value ?? undefined;
  if ('selectorForQuery' in value) return { $locator: selectorOf(value as unknown as Locator) };
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}

function revived(value: unknown, frame: Frame): unknown {
  if (!value || typeof value !== 'object' || Array.isArray(value)) return value ?? undefined;
  if ('$regex' in value) return new RegExp(...(value.$regex as [string, string]));
  if ('$locator' in value) return frame.locator(String(value.$locator));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revived(item, frame)]));
}

/** How the selector of the call that is being sent was made. Nothing if it was given to the call as a string. */
export function linksOf(selector: string): Link[] | undefined {
  const chain: Made[] = [];
  for (let link = queried?.selector === selector ? queried.made : undefined; link; link = link.parent)
    chain.unshift(link);
  queried = undefined;
  if (!chain.length) return undefined;
  return chain.map(({ method, args, stack = '' }) => ({
    method,
    args: args.map(plain),
    stack: stack.split('\n').flatMap((line) => locationOf(line) ?? []),
  }));
}

/** Makes the locator again. If the links end in a frame, it is that frame's root. */
export function build(frame: Frame, links: Pick<Link, 'method' | 'args'>[]): Locator {
  const built = links.reduce<unknown>((scope, { method, args }) => {
    const given = args.map((arg) => revived(arg, frame));
    return method === 'entry'
      ? locate(frame.page(), given[0] as Address, given[1] as string | undefined)
      : (scope as Factories)[method]?.(...given);
  }, frame) as Locator;
  return 'evaluateAll' in built ? built : (built as Frame).locator(':root');
}
