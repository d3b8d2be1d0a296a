export { wasEdited } from './checksum.ts';
export { dailyOutline } from './daily.ts';
export { briefOperations } from './operations.ts';
export { type Section, shownOf } from './outline.ts';
export { reportPath, runReport } from './run-report.ts';
