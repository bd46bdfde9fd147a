import { chromium } from '@playwright/test';
import { Guard } from '../guard/guard';
import type { Rules } from '../guard/policy';

/**
 * Gives `work` the environment in which Playwright runs its tests in a browser of ours. That browser lets no write
 * through but the sign-in, not even those that pages send by themselves.
 */
export async function withReadOnlyBrowser<T>(
  rules: Rules,
  executablePath: string | undefined,
  work: (env: NodeJS.ProcessEnv) => Promise<T>,
): Promise<T> {
  const server = await chromium.launchServer({
    executablePath,
    host: '127.0.0.1',
    handleSIGINT: false,
    handleSIGTERM: false,
  });
  try {
    const guard = await Guard.over(await chromium.connect(server.wsEndpoint()), rules);
    guard.intent = 'sign-in';
    return await work({ PW_TEST_CONNECT_WS_ENDPOINT: server.wsEndpoint() });
  } finally {
    await server.close();
  }
}
