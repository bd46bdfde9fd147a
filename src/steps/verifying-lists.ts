import { expect } from '@playwright/test';
import { AchillesError } from '../project/errors';
import { choose } from './choose';
import { eventually } from './eventually';
import { comparableTexts, isOrdered, type Direction } from './order';
import { elementStep, type StepOptions } from './step';

const BOUNDS = {
  exactly: (count, bound) => count === bound,
  greaterThan: (count, bound) => count > bound,
  lessThan: (count, bound) => count < bound,
  greaterThanOrEqual: (count, bound) => count >= bound,
  lessThanOrEqual: (count, bound) => count <= bound,
} satisfies Record<string, (count: number, bound: number) => boolean>;

export type CountBounds = Partial<Record<keyof typeof BOUNDS, number>>;

export const verifyingLists = {
  /** The number of matches, visible or not, is inside every bound that is given. */
  verifyCount: elementStep((target, bounds: CountBounds, options?: StepOptions) => {
    const locator = target.locator(options);
    const checks = Object.entries(bounds ?? {})
      .filter(([, bound]) => bound !== undefined)
      .map(([name, bound]) => ({ name, bound, holds: choose('bound', name, BOUNDS) }));
    if (checks.length === 0) {
      throw new AchillesError('BAD_ARGUMENT', 'verifyCount was given no bound.', 'Pass one, such as { exactly: 3 }.');
    }
    if (checks.length === 1 && bounds.exactly !== undefined) {
      return expect(locator).toHaveCount(bounds.exactly, target.limit(options));
    }
    const expected = checks.map(({ name, bound }) => `${name} ${bound}`).join(' and ');
    return eventually(async () => {
      const count = await locator.count();
      if (checks.every(({ holds, bound }) => holds(count, bound))) return undefined;
      return `${String(locator)} has another number of matches.\nExpected: ${expected}\nActual: ${count}`;
    }, target.limit(options));
  }),

  /** The texts are sorted, as numbers or by one of the usual collations. */
  verifyListOrder: elementStep((target, direction: Direction, options?: StepOptions) => {
    const locator = target.locator(options);
    const order = choose('direction', direction, { asc: 'ascending', desc: 'descending' });
    return eventually(async () => {
      const texts = comparableTexts(await locator.allTextContents());
      if (isOrdered(texts, direction)) return undefined;
      const problem =
        new Set(texts).size < 2 ? 'needs two different texts to show an order' : `is not in ${order} order`;
      return `The list ${problem}.\nTexts: [${texts.map((text) => JSON.stringify(text)).join(', ')}]`;
    }, target.limit(options));
  }),
};
