// What other features can ask about a run's changes, and do with its worktree.
export { getCurrentBranch, listLocalBranches } from './git/branches.ts';
export { readChanges } from './landing/changes.ts';
export { hasUnmergedWork, removeWorktreeIfClean } from './landing/cleanup.ts';
export { discardWork } from './landing/discard.ts';
export { findMergeObstacle, listIgnoredFiles, mergeWork } from './landing/merge.ts';
export { findPullRequestObstacle, openPullRequest } from './landing/pull-request.ts';
export { countUnmergedWork, isWorkEmpty } from './landing/unmerged.ts';
export { countUnmergedWorkCached } from './landing/unmerged-cache.ts';
export type { WorktreeRecord } from './lifecycle/create-and-remove.ts';
export { hasWorktree, isWorktreeCreated, withWorktreeLock } from './lifecycle/create-and-remove.ts';
