export { briefOperations } from './operations.ts';
export { reportPath, runReport } from './run-report.ts';
