/** Loaded apart, because running a workflow needs none of it. */
export const loadLanding = () => import('./parts.ts');
export type { ChildWork } from './descendants.ts';
export type { Remains } from './remains.ts';
