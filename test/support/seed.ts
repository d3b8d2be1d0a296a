import fc from 'fast-check';

// Property tests repeat exactly. Set TARMAC_TEST_SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.TARMAC_TEST_SEED ?? 20_261_225) });
