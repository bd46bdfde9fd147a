import { defineConfig } from '@playwright/test';
import { baseUrl, browserPath, fromHere, isCI, isLoopback, loadEnvironment } from 'achilles-qa/config';

loadEnvironment(fromHere('.'));

// E2E_BASE_URL, in the environment or in .env, wins over this default.
const baseURL = baseUrl('{{url}}');

export default defineConfig({
  testDir: '{{testDir}}',
  fullyParallel: true,
  forbidOnly: isCI(),
  retries: 0,
  reporter: [['list'], ['html', { open: 'never' }]],
  use: {
    baseURL,
    actionTimeout: 10_000,
    viewport: { width: 1280, height: 720 },
    locale: 'en-US',
    screenshot: 'only-on-failure',
    ignoreHTTPSErrors: isLoopback(baseURL),
    launchOptions: { executablePath: browserPath() },
  },
  projects: [
    { name: 'setup', testMatch: '{{setupName}}' },
    {
      name: 'chromium',
      testMatch: '*{{specSuffix}}',
      dependencies: ['setup'],
      use: { storageState: fromHere('{{signInState}}') },
    },
  ],
});
