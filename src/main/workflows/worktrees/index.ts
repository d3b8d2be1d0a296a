// What other features can ask about a run's changes, and do with its worktree.
export { currentBranch, localBranches } from './git/branches.ts';
export { changesOf } from './landing/changes.ts';
export { discardWork } from './landing/discarding.ts';
export { ignoredFiles, mergeObstacle, mergeWork } from './landing/merging.ts';
export { openPullRequest, pullRequestObstacle } from './landing/pull-request.ts';
export { holdsWork, tidyWorktree } from './landing/tidying.ts';
export { isEmpty, unmergedWork } from './landing/unmerged.ts';
export { unmergedWorkOfAll } from './landing/unmerged-cache.ts';
export type { WorktreeRecord } from './lifecycle/create-and-remove.ts';
export { hasWorktree, holdingWorktree, isMade } from './lifecycle/create-and-remove.ts';
export { settingsFor } from './lifecycle/repository-settings.ts';
