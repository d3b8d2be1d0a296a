export type { Engine } from './engine/engine.ts';
export type * from './engine/ports/agent-port.ts';
export type { EndHook, ToolPort } from './engine/ports/deps.ts';
export { classifyError, NodeError } from './engine/ports/errors.ts';
export { retryWhileLeased } from './engine/run/retry-while-leased.ts';
export type { Run } from './engine/run/run.ts';
export { getRunMachine } from './engine/run/run.ts';
export { toRunSummary, toRunView } from './engine/run/view.ts';
export { readRepositoryPermissions, saveRememberedAnswer } from './engine/workspace/permissions.ts';
export { readRepositorySettings } from './engine/workspace/repository-settings.ts';
export { resolveWorkingFolder, type WorkingFolder } from './engine/workspace/working-folder.ts';
export { listDeclaredInputs, toText } from './format/definition/inputs.ts';
export {
  createUpstreamCheck,
  findVertex,
  type Graph,
  getGraph,
  type NodeSite,
  type Vertex,
  type WorkflowBlock,
} from './format/graph/graph.ts';
export type { AgentRoster } from './format/inspection/agent-inspection.ts';
export { getToolName } from './format/inspection/agent-options.ts';
export { readSchedule, type Schedule } from './format/inspection/schedule.ts';
export {
  discoverWorkflowFiles,
  type FoundWorkflow,
  lookUpWorkflow,
  requireWorkflow,
} from './format/loading/discovery.ts';
export { discoverLinked, type LinkedWorkflow } from './format/loading/includes.ts';
export { getWorkflowFolders, type SearchScope } from './format/loading/search-paths.ts';
export { evaluateParsedCondition, findConditionReferences, parseCondition } from './format/syntax/condition.ts';
export { parseJson } from './format/syntax/json.ts';
export { type ParsedWorkflow, parseWorkflow } from './format/validation/parse.ts';
export { prepareRun, type RunRequest, type Validation, validateWorkflows } from './preparation/prepare-run.ts';
export { getRequiredMachine, isThisMachine } from './shared-store/machines.ts';
export { SharedRuns } from './shared-store/shared-runs.ts';
export {
  FolderLocked,
  getCheckout,
  getLockedFolder,
  type RunHead,
  type RunRecord,
  type RunStore,
  type SharedStore,
} from './store/contract/contract.ts';
export { createEngine, type EngineOptions } from './wiring/create-engine.ts';
export * from './worktrees/index.ts';
