import { choose } from './choose';
import { pageStep, type WaitOptions } from './step';

export const navigation = {
  navigateTo: pageStep(
    (session, url: string, options?: WaitOptions) => {
      const { baseURL } = session.settings;
      return session.page.goto(baseURL ? new URL(url, baseURL).href : url, session.limit(options));
    },
    // A login or a query in the URL may hold typed values.
    (url) => url.replace(/(?<=\/\/)[^/]*@|\?.*/gs, ''),
  ),

  refresh: pageStep(async (session, options?: WaitOptions) => {
    await session.page.reload(session.limit(options));
  }),

  backOrForward: pageStep(
    async (session, direction: 'back' | 'forward', options?: WaitOptions) => {
      const go = choose('direction', direction, { back: 'goBack', forward: 'goForward' } as const);
      await session.page[go](session.limit(options));
    },
    (direction) => direction,
  ),
};
