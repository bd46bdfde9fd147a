import type { FrameLocator, Locator, Page } from '@playwright/test';
import { AchillesError } from '../project/errors';
import type { Address, Pattern, Selector } from './address';

type Scope = Page | FrameLocator | Locator;

/** Tells a repair run which entry a locator is of. Global, since the suite may load another copy of this package. */
export const locatorHook = globalThis as {
  __achillesLocated?: (locator: Locator, address: Address, row?: string) => void;
};

/** A lazy, strict locator. `row` narrows the nearest list (the address, then `within` outwards) by its text. */
export function locate(page: Page, address: Address, row?: string): Locator {
  if (row !== undefined && !row.trim()) {
    throw new AchillesError('BAD_ARGUMENT', '"row" is empty, so it would match every row.', 'Give text from the row.');
  }
  const locator = follow(page, frameOf(page, address), address, row);
  locatorHook.__achillesLocated?.(locator, address, row);
  return locator;
}

function follow(page: Page, root: Scope, { selector, list, within }: Address, row: string | undefined): Locator {
  if (row !== undefined && !list && !within) {
    throw new AchillesError(
      'BAD_ARGUMENT',
      '"row" was given, but the element is not a list and does not lie within one.',
      'Mark its entry "list": true, give it a "within" that names a list, or leave "row" out.',
    );
  }
  const found = within
    ? find(page, follow(page, root, within, list ? undefined : row), selector)
    : find(page, root, selector.fallback ? anchored(selector) : selector);
  return list && row !== undefined ? found.filter({ hasText: row }) : found;
}

export function frameOf(page: Page, { frame = [], frameIndex }: Address): Scope {
  return [frame].flat().reduce<Scope>((scope, selector, depth, frames) => {
    const matches = byStrategy(scope, selector);
    if (frameIndex === undefined || depth < frames.length - 1) return matches.contentFrame();
    return matches.nth(frameIndex === 'first' ? 0 : frameIndex === 'last' ? -1 : frameIndex).contentFrame();
  }, page);
}

function find(page: Page, scope: Scope, selector: Selector): Locator {
  if (!selector.fallback) return findPrimary(page, scope, selector);
  // Built from the page and then moved into the scope, so that each row or frame decides for itself.
  const primary = findPrimary(page, page, selector);
  const either = primary.or(find(page, page.locator(':scope').filter({ hasNot: primary }), selector.fallback));
  return scope === page ? either : (scope as FrameLocator | Locator).locator(either);
}

function findPrimary(page: Page, scope: Scope, selector: Selector): Locator {
  const { within, hasText, visible } = selector;
  const matches = byStrategy(within ? find(page, scope, within) : scope, selector);
  return hasText === undefined && visible === undefined ? matches : matches.filter({ hasText: text(hasText), visible });
}

/** A fallback is decided from `<html>`, where a selector that itself starts at `html` would find nothing. */
function anchored(selector: Selector): Selector {
  const { css, xpath, within } = selector;
  const fallback = selector.fallback && anchored(selector.fallback);
  if (within) return { ...selector, within: anchored(within), fallback };
  return {
    ...selector,
    // Playwright leaves `:nth-child` to the browser, which matches it against the whole document.
    css: css?.replace(/^(html|:root)(?![\w-]).*/s, ':nth-child(n of $&)'),
    xpath: xpath?.replace(/^\/.*/s, '($&)'),
    fallback,
  };
}

function byStrategy(scope: Scope, selector: Selector): Locator {
  const { css, xpath, id, testid, placeholder, label, role, name, exact, level } = selector;
  if (role !== undefined)
    return scope.getByRole(role as Parameters<Page['getByRole']>[0], { name: text(name), exact, level });
  if (css !== undefined) return scope.locator(`css=${css}`);
  if (xpath !== undefined) return scope.locator(`xpath=${xpath}`);
  if (id !== undefined) return scope.locator(`[id=${cssString(id)}]`);
  if (testid !== undefined) return scope.locator(`[data-testid=${cssString(testid)}]`);
  if (label !== undefined) return scope.getByLabel(label, { exact: exact ?? true });
  if (placeholder !== undefined) return scope.getByPlaceholder(placeholder, { exact: exact ?? true });
  const wanted = text(selector.text);
  if (wanted !== undefined) return scope.getByText(wanted, { exact });
  throw new AchillesError('BAD_ARGUMENT', `The selector ${JSON.stringify(selector)} has no strategy.`, 'Give it one.');
}

function text(value: string | Pattern | undefined): string | RegExp | undefined {
  return typeof value === 'object' ? new RegExp(value.regex, value.flags) : value;
}

function cssString(value: string): string {
  return `"${value.replace(/["\\\p{Cc}]/gu, (character) => `\\${character.charCodeAt(0).toString(16)} `)}"`;
}
