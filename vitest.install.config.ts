import { defineConfig } from 'vitest/config';

/** Installs from the registry. */
export default defineConfig({
  test: {
    include: ['test/install/*.test.ts'],
    globalSetup: ['test/support/scratch-in-memory.ts', 'test/support/no-real-agents.ts'],
    maxWorkers: '100%',
    testTimeout: 1_200_000,
    // Removing an install takes a while.
    hookTimeout: 300_000,
    expect: { requireAssertions: true },
  },
});
