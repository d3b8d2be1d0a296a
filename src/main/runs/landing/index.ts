export type { ChildWork } from './descendants.ts';
export { isolatedBelow, workLeftBelow } from './descendants.ts';
export { evidenceFor } from './evidence.ts';
export { leaveNote } from './notes.ts';
export type { Remains } from './remains.ts';
export { leavesWork, remainsOf } from './remains.ts';
export { describeRepository } from './repository.ts';
export { listWorktrees, requireUnlanded } from './worktrees.ts';
