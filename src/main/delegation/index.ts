export { createDelegationOperations } from './operations.ts';
export { claimAction, settleHandOff } from './settling.ts';
