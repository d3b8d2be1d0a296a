// Archon's guards and schemas, which work on nodes in their YAML form.
import type { DagNode } from '../../../shared/run/kinds/node.ts';
import { listWrittenKinds } from '../../../shared/run/kinds/node.ts';
import { loopSchema } from '../../../shared/run/kinds/value-schemas.ts';
import type { NodeKind } from '../../../shared/run/view.ts';

type DagNodeOf<Kind extends NodeKind> = DagNode & { [Key in Kind]-?: NonNullable<DagNode[Key]> };

const createGuard =
  <Kind extends NodeKind>(kind: Kind) =>
  (node: DagNode): node is DagNodeOf<Kind> =>
    listWrittenKinds(node)[0] === kind;

export const isPromptNode = createGuard('prompt');
export const isCommandNode = createGuard('command');
export const isBashNode = createGuard('bash');
export const isScriptNode = createGuard('script');
export const isLoopNode = createGuard('loop');
export const isApprovalNode = createGuard('approval');
export const isCancelNode = createGuard('cancel');
export const isLoopGroupNode = createGuard('loop_group');
export const isIncludeNode = createGuard('include');
export const isWorkflowNode = createGuard('workflow');
export const isToolNode = createGuard('tool');

export const loopNodeConfigSchema = loopSchema();
