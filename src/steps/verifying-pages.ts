import { expect } from '@playwright/test';
import { eventually } from './eventually';
import { pageStep, type Session, type WaitOptions } from './step';
import { matchesUrl } from './url-pattern';

export const verifyingPages = {
  /** `:id` stands for any one segment or query value. Parameters and a hash that the pattern lacks are ignored. */
  verifyUrl: pageStep((session, pattern: string, options?: WaitOptions) =>
    arriveAt(session, (url) => matchesUrl(pattern, url), `Expected: ${pattern}`, options),
  ),

  verifyUrlContains: pageStep((session, text: string, options?: WaitOptions) =>
    arriveAt(session, (url) => url.includes(text), `Expected to contain: ${text}`, options),
  ),

  verifyPageTitle: pageStep((session, title: string | RegExp, options?: WaitOptions) =>
    expect(session.page).toHaveTitle(title, session.limit(options)),
  ),

  verifyPageContainsText: pageStep((session, text: string | RegExp, options?: WaitOptions) =>
    expect(session.page.locator('html > body')).toContainText(text, session.limit(options)),
  ),
};

async function arriveAt(
  session: Session,
  accepts: (url: string) => boolean,
  expectation: string,
  options?: WaitOptions,
): Promise<void> {
  await eventually(() => {
    const url = session.page.url();
    return accepts(url) ? undefined : `The page has another URL.\n${expectation}\nActual: ${url}`;
  }, session.limit(options));
  // The URL changes before the document has arrived, and a check for absence would pass on half a page.
  await session.page.waitForLoadState('domcontentloaded', session.limit(options));
}
