export {
  listRepositoryDocuments,
  type PlanProgress,
  readLatestAudit,
  readLatestChanges,
  readRepositoryPlans,
  readRepositorySummary,
} from './overview.ts';
export { docsOperationsInChild } from './tool-process/client.ts';
