import { defineConfig } from 'vitest/config';

/** Real coding agents against a mock model. Each takes seconds to start, and many more on a busy machine. */
export default defineConfig({
  test: {
    include: ['test/agents/real/*.test.ts'],
    globalSetup: ['test/support/scratch-in-memory.ts', 'test/support/no-real-agents.ts', 'test/agents/real/install.ts'],
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 120_000, interval: 250 } },
  },
});
