export { createDelegationOperations } from './operations.ts';
export { ensureActionInWaiting, settleHandOff } from './settling.ts';
