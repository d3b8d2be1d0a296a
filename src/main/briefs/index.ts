export { briefOperations } from './operations.ts';
export { reportPath, runReport, wasEdited } from './run-report.ts';
