// Every run asks index.ts which agents exist. The rest of the feature is here, and is loaded only when it is used,
// because the Agent Client Protocol's SDK and the operations' contracts are slow to load.
export { probeOptions } from './acp/probe-options.ts';
export { openSession } from './acp/session.ts';
export { createAgentOperations } from './operations.ts';
