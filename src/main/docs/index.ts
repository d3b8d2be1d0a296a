export {
  latestAudit,
  latestChanges,
  type PlanProgress,
  repositoryDocuments,
  repositoryPlans,
  repositorySummary,
} from './overview.ts';
export { docsOperationsInChild } from './tool-process/client.ts';
export { docsOperations } from './tools/index.ts';
