export { delegationOperations } from './operations.ts';
export { admit, type HandOff, settle } from './settling.ts';
