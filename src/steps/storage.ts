import { expect } from '@playwright/test';
import { pageStep, type Action, type WaitOptions } from './step';

export const storage = {
  /** The action changes `localStorage` or `sessionStorage`. Some apps save there only after a pause. */
  verifyStored: pageStep(async (session, action: Action, options?: WaitOptions): Promise<void> => {
    const stored = (): Promise<string> => session.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    const before = await stored();
    await action();
    // Only a yes or no is compared, because a failure would print what is stored, tokens included.
    const changed = async (): Promise<boolean> => (await stored()) !== before;
    await expect
      .poll(changed, { ...session.limit(options), message: "The action changed nothing in the browser's storage." })
      .toBe(true);
  }),
};
