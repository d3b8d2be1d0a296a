export type * from './engine/agent-port.ts';
export { boundTo, isOurs, machineOfRun } from './engine/custody.ts';
export { Engine } from './engine/engine.ts';
export { classifyError, NodeError } from './engine/errors.ts';
export { type WorkingFolder, workingFolder } from './engine/folder.ts';
export { patiently } from './engine/patience.ts';
export { permissionsOf, setAnswer } from './engine/permissions.ts';
export type { EngineDeps, Run, ToolPort } from './engine/ports.ts';
export { prepareRun, type RunRequest, type Validation, validate } from './engine/prepare.ts';
export { checkTriggerRule } from './engine/scheduler.ts';
export type { NodeOutput } from './engine/values.ts';
export { summaryOf, viewOf } from './engine/view.ts';
export { foldersOf } from './engine/workspace.ts';
export type { AgentRoster } from './format/agent-inspection.ts';
export { toolNamed } from './format/agent-options.ts';
export { evaluate, parseCondition, referencesInCondition } from './format/condition.ts';
export { discover, type FoundWorkflow, findWorkflow, lookUp } from './format/discovery.ts';
export { type Block, type Graph, graphOf, type Site, upstreamIn, type Vertex, vertexNamed } from './format/graph.ts';
export { discoverLinked, type LinkedWorkflow } from './format/includes.ts';
export { declaredInputs, textOf } from './format/inputs.ts';
export { parseJson } from './format/json.ts';
export { buildTopologicalLayers } from './format/layers.ts';
export { resolveModel } from './format/models.ts';
export { type ParsedWorkflow, parseWorkflow } from './format/parse.ts';
export { type Scope, type WorkflowSource, workflowPlaces } from './format/places.ts';
export { readSchedule, type Schedule } from './format/schedule.ts';
export * from './format/schema.ts';
export * from './front/execution.ts';
export * from './front/lookups.ts';
export * from './front/stores.ts';
export * from './front/substitution.ts';
export { ConfiguredStore } from './store/configured.ts';
export {
  checkoutOf,
  FolderLocked,
  lockedFolder,
  type RunHead,
  type RunRecord,
  type RunStore,
  type SharedStore,
} from './store/contract.ts';
export { SET_ASIDE_ADVICE } from './store/damage.ts';
export { isLocal, localPath } from './store/local.ts';
export { configuredStore } from './store/open.ts';
export * from './worktrees/index.ts';
