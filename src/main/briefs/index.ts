export { wasEdited } from './checksum.ts';
export { dailyOutline } from './daily.ts';
export { briefOperations } from './operations.ts';
export { type OutlineSection, selectShown } from './outline.ts';

/** Loaded apart, since `tarmac today` has no use for its Markdown parser. */
export const loadRunReport = () => import('./run-report.ts');
