import os from 'node:os';
import { defineConfig } from 'vitest/config';

/** These replace a module, which only a worker of their own can undo. */
const ISOLATED = ['test/desktop/{built,on-windows}.test.ts'];
/** These try every crash, flood, odd input or screen in turn. They are slow, so `npm run test:sweeps` has them. */
const SWEEPS = [
  'test/sweeps/*.test.ts',
  'test/{vault,worktrees}/crashes.test.ts',
  'test/{docs,workers}/faults.test.ts',
  'test/agents/unruly.test.ts',
  'test/browser/*accessibility.test.ts',
  'test/daily/together.test.ts',
  'test/docs/{every-tool,fuzz}.test.ts',
  'test/workflows/{generated-scripts,mutations,quoting}.test.ts',
];

export default defineConfig({
  test: {
    globalSetup: ['test/support/scratch-in-memory.ts', 'test/support/no-real-agents.ts', 'test/support/noon.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Tests spend much of their time waiting for processes, so one worker for each core would leave the cores idle.
    maxWorkers: os.availableParallelism() + 1,
    // A worker loads the source once, and not again for each file.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Many tests start real processes, which is slow on a small, busy machine.
    testTimeout: 120_000 * Math.max(1, Number(process.env.TARMAC_TEST_RUNS ?? 1)),
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 50 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'tests',
          include: ['src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
          exclude: ['test/agents/real/**', 'test/install/**', ...ISOLATED, ...SWEEPS],
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED, isolate: true } },
      { extends: true, test: { name: 'sweeps', include: SWEEPS } },
    ],
  },
});
