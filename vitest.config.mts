import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/scratch-folder.ts',
    // Most tests start a browser or the Playwright runner, which has workers of its own.
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    unstubEnvs: true,
    expect: { requireAssertions: true },
  },
});
