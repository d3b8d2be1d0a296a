export type { WorktreeRecord } from './making.ts';
export { settingsFor } from './repository-settings.ts';

/** Loaded apart, because running a workflow needs none of it. */
export const loadWorktrees = () => import('./afterwards.ts');
