import { SIGN_IN_STATE, test as setup } from './fixtures/achilles.js';

setup('save the session that tests start with', async ({ page }) => {
  // If the app has a sign-in, its steps go here. `credentials()` from 'achilles-qa/config' gives the login in .env.
  await page.context().storageState({ path: SIGN_IN_STATE, indexedDB: true });
});
