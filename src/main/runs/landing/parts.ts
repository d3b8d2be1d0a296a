export { landingOperations } from './operations.ts';
export { describeRepository } from './repository.ts';
export { listWorktrees } from './worktrees.ts';
