import fc from 'fast-check';

const { TARMAC_TEST_SEED = 20_261_225, TARMAC_TEST_RUNS = 1 } = process.env;

/** How many cases a property test tries: few by default, and TARMAC_TEST_RUNS times as many when fuzzing. */
export const runs = (usual: number) => Math.ceil(usual * Number(TARMAC_TEST_RUNS));

// Property tests repeat exactly. Set TARMAC_TEST_SEED to explore other inputs.
fc.configureGlobal({ seed: Number(TARMAC_TEST_SEED), numRuns: runs(100) });
