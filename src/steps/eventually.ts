import { expect } from '@playwright/test';
import { waitHook, type WaitHook } from '../project/wait-hook';
import type { WaitOptions } from './step';

const INTERVALS = [10, 20, 50, 50, 100];

/**
 * Asks until `problem` names none, for as long as an assertion may take, and otherwise fails with its last answer.
 * For the checks that Playwright has no matcher for.
 */
export async function eventually(
  problem: () => string | undefined | Promise<string | undefined>,
  { timeout }: WaitOptions,
): Promise<void> {
  let last: string | undefined = 'The page did not answer in time.';
  const holds = async (): Promise<boolean> => {
    try {
      last = await problem();
    } catch (error) {
      // A navigation in the middle of a reading is a reason to read again.
      last = (error as Error).message;
    }
    return last === undefined;
  };
  const attempt: Parameters<WaitHook>[1] = async (limits) => {
    const isOver = async (): Promise<boolean> => (await holds()) || Boolean(limits.signal?.aborted ?? limits.timeout);
    try {
      await expect.poll(isOver, { timeout, intervals: INTERVALS }).toBe(true);
    } catch (error) {
      if (last === undefined) throw error;
    }
    if (last !== undefined) throw new Error(last);
  };
  await (waitHook.__achillesWait?.(timeout, attempt) ?? attempt({}));
}
