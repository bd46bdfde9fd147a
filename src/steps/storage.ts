import { eventually } from './eventually';
import { pageStep, type Action, type WaitOptions } from './step';

export const storage = {
  /** The action changes `localStorage` or `sessionStorage`. Some apps save there only after a pause. */
  verifyStored: pageStep(async (session, action: Action, options?: WaitOptions): Promise<void> => {
    const stored = (): Promise<string> => session.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
    const before = await stored();
    await action();
    // The failure does not print what is stored, which may hold tokens.
    await eventually(
      async () => ((await stored()) === before ? "The action changed nothing in the browser's storage." : undefined),
      session.limit(options),
    );
  }),
};
