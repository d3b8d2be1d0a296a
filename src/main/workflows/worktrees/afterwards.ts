// What other rooms can ask about a run's changes, and do with its worktree.
export { currentBranch, localBranches } from './branches.ts';
export { changesOf } from './changes.ts';
export { discardWork } from './discarding.ts';
export { hasWorktree, holdingWorktree, isMade } from './making.ts';
export { ignoredFiles, mergeObstacle, mergeWork } from './merging.ts';
export { openPullRequest, pullRequestObstacle } from './pull-request.ts';
export { settingsFor } from './repository-settings.ts';
export { holdsWork, tidyWorktree } from './tidying.ts';
export { isEmpty, unmergedWork } from './unmerged.ts';
export { unmergedWorkOfAll } from './unmerged-cache.ts';
