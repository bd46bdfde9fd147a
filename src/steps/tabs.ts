import type { Page } from '@playwright/test';
import { AchillesError } from '../project/errors';
import { eventually } from './eventually';
import { pageStep, type Action, type WaitOptions } from './step';

export const tabs = {
  /** Later steps act on the tab that the action opens, until it closes. */
  switchToNewTab: pageStep(async (session, action: Action, options?: WaitOptions): Promise<Page> => {
    const context = session.page.context();
    const opened: Page[] = [];
    const onPage = (tab: Page): number => opened.push(tab);
    context.on('page', onPage);
    try {
      await action();
      await eventually(() => (opened[0] ? undefined : 'The action opened no new tab.'), session.limit(options));
    } finally {
      context.off('page', onPage);
    }
    const tab = opened[0] as Page;
    await tab.waitForLoadState('domcontentloaded', session.limit(options));
    session.tabs.push(tab);
    return tab;
  }),

  /** Returns the tab that steps act on from now on. */
  closeTab: pageStep(async (session, tab: Page = session.page): Promise<Page> => {
    if (session.tabs.every((other) => other === tab || other.isClosed())) {
      throw new AchillesError('BAD_ARGUMENT', 'closeTab would close the only tab.', 'Call switchToNewTab first.');
    }
    await tab.close();
    return session.page;
  }),
};
