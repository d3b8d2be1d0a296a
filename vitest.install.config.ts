import { defineConfig } from 'vitest/config';

/** Installs from the registry, and on Node 20 compiles SQLite: twice over, from git. */
export default defineConfig({
  test: {
    include: ['test/install/*.test.ts'],
    globalSetup: ['test/support/no-real-agents.ts'],
    testTimeout: 1_200_000,
    expect: { requireAssertions: true },
  },
});
