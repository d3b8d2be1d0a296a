// The part of the feature that needs the Agent Client Protocol's SDK, which is slow to load.
export { probeOptions } from './probe-options.ts';
export { openSession } from './session.ts';
