export { createCallLog } from './call-log.ts';
export { toFailure } from './failure.ts';
export { blankTooDeep } from './nesting.ts';
export {
  type Call,
  type Caller,
  type Handlers,
  implement,
  implementEach,
  type Operation,
  type Operations,
} from './operation.ts';
export { createInvoke, type Invoke } from './registry.ts';
