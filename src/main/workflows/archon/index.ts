// The engine under the names of Archon's library API. Only src/main/library.ts imports this folder.
export { retryConfigSchema } from '../../../shared/run/kinds/fields.ts';
export type { DagNode } from '../../../shared/run/kinds/node.ts';
export { isValidCommandName, type LoopNodeConfig } from '../../../shared/run/kinds/value-schemas.ts';
export { checkTriggerRule } from '../engine/scheduling/scheduler.ts';
export type { NodeOutput } from '../engine/scheduling/values.ts';
export {
  dagNodeSchema,
  type WorkflowBase,
  type WorkflowDefinition,
  workflowDefinitionSchema,
} from '../format/definition/schema.ts';
export { buildTopologicalLayers } from '../format/graph/layers.ts';
export { resolveModel } from '../format/inspection/models.ts';
export type { WorkflowSource } from '../format/loading/search-paths.ts';
export * from './execution.ts';
export * from './lookups.ts';
export * from './nodes.ts';
export * from './stores.ts';
export * from './substitution.ts';
