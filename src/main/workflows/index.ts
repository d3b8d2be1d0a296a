export type { Engine } from './engine/engine.ts';
export type * from './engine/ports/agent-port.ts';
export type { EndHook, ToolPort } from './engine/ports/deps.ts';
export { classifyError, NodeError } from './engine/ports/errors.ts';
export { patiently } from './engine/run/retry-while-busy.ts';
export type { Run } from './engine/run/run.ts';
export { machineOfRun } from './engine/run/run.ts';
export { summaryOf, viewOf } from './engine/run/view.ts';
export { permissionsOf, setAnswer } from './engine/workspace/permissions.ts';
export { type WorkingFolder, workingFolder } from './engine/workspace/working-folder.ts';
export { foldersOf } from './engine/workspace/workspace.ts';
export { declaredInputs, textOf } from './format/definition/inputs.ts';
export {
  type Block,
  type Graph,
  graphOf,
  type Site,
  upstreamIn,
  type Vertex,
  vertexNamed,
} from './format/graph/graph.ts';
export type { AgentRoster } from './format/inspection/agent-inspection.ts';
export { toolNamed } from './format/inspection/agent-options.ts';
export { readSchedule, type Schedule } from './format/inspection/schedule.ts';
export { discover, type FoundWorkflow, findWorkflow, lookUp } from './format/loading/discovery.ts';
export { discoverLinked, type LinkedWorkflow } from './format/loading/includes.ts';
export { type Scope, workflowPlaces } from './format/loading/search-paths.ts';
export { evaluate, parseCondition, referencesInCondition } from './format/syntax/condition.ts';
export { parseJson } from './format/syntax/json.ts';
export { type ParsedWorkflow, parseWorkflow } from './format/validation/parse.ts';
export { prepareRun, type RunRequest, type Validation, validate } from './preparation/prepare-run.ts';
export { boundTo, isOurs } from './shared-store/machines.ts';
export { SharedRuns } from './shared-store/shared-runs.ts';
export { ConfiguredStore } from './store/configured.ts';
export {
  checkoutOf,
  FolderLocked,
  lockedFolder,
  type RunHead,
  type RunRecord,
  type RunStore,
  type SharedStore,
} from './store/contract/contract.ts';
export { SET_ASIDE_ADVICE } from './store/damage.ts';
export { isLocal, localPath } from './store/local/paths.ts';
export { configuredStore } from './store/open.ts';
export { createEngine, type EngineOptions } from './wiring/create-engine.ts';
export * from './worktrees/index.ts';
