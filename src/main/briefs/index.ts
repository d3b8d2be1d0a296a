export { wasEdited } from './checksum.ts';
export { createBriefOperations } from './operations.ts';
export { getReportPath, renderRunReport } from './run-report.ts';
