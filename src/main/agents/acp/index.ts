// The part that talks to agents. It is loaded on first use, because the Agent Client Protocol's SDK is slow to load.
export { probeOptions } from './probe-options.ts';
export { openSession } from './session.ts';
