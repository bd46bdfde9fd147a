import { test as base } from '@playwright/test';
import { fromHere } from 'achilles-qa/config';
import { baseFixture } from 'achilles-qa/fixtures';

export { expect } from '@playwright/test';
export type { Credentials, Steps } from 'achilles-qa/fixtures';

export const test = baseFixture(base, '{{repository}}');

/** Where the setup project saves the session that every test starts with. */
export const SIGN_IN_STATE = fromHere('../../../{{signInState}}');

/** For tests that start with no session: `test.use({ storageState: SIGNED_OUT })`. */
export const SIGNED_OUT = { cookies: [], origins: [] };
