export { dailyOutline } from './daily.ts';
export { briefOperations } from './operations.ts';
export { type Section, shownOf } from './outline.ts';
export { reportPath, runReport, wasEdited } from './run-report.ts';
