export { callLog } from './call-log.ts';
export { toFailure } from './failure.ts';
export { blankTooDeep } from './nesting.ts';
export { type Call, type Caller, implement, type Operation } from './operation.ts';
export { createInvoke, type Invoke } from './registry.ts';
