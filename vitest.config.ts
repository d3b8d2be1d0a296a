import os from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
    exclude: ['test/agents/real/**', 'test/install/**'],
    globalSetup: ['test/support/no-real-agents.ts', 'test/support/noon.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Tests spend much of their time waiting for processes, so one worker for each core would leave the cores idle.
    maxWorkers: os.availableParallelism() + 1,
    // Loading the source again for each file took a fifth of the time.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Many tests start real processes, which is slow on a small, busy machine.
    testTimeout: 120_000 * Math.max(1, Number(process.env.TARMAC_TEST_RUNS ?? 1)),
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 50 } },
  },
});
