export type { WorktreeRecord } from './making.ts';

/** Loaded apart, because running a workflow needs none of it. */
export const loadWorktrees = () => import('./afterwards.ts');
