import { z } from 'zod';
import { workflowAgentFieldsSchema } from '../../../../shared/run/kinds/agent-fields.ts';
import { DESCRIPTORS, NODE_KINDS } from '../../../../shared/run/kinds/descriptors.ts';
import { commonFieldsSchema, inputName, optionsSchema } from '../../../../shared/run/kinds/fields.ts';
import type { DagNode } from '../../../../shared/run/kinds/node.ts';
import { getDescriptor, listWrittenKinds, takesField } from '../../../../shared/run/kinds/node.ts';
import { text } from '../../../../shared/run/kinds/value-schemas.ts';
import { MAX_NODES } from '../../../../shared/run/limits.ts';

function checkNode(node: DagNode, context: z.RefinementCtx): void {
  const refuse = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', message, path });
  const kinds = listWrittenKinds(node);
  if (kinds.length === 0) refuse(`needs one of ${NODE_KINDS.join(', ')}, and not a blank one`);
  if (kinds.length > 1) refuse(`has ${kinds.join(' and ')}, but a node does one thing`);
  for (const { noun, retries, check } of kinds.map(getDescriptor)) {
    if (node.retry && retries === 'forbidden') refuse(`is not allowed on ${noun}`, 'retry');
    check?.(node, refuse);
  }
  // Ignoring these, as other misplaced options are, would change where and how often the node runs.
  for (const field of ['fan_out', 'isolation'] as const)
    if (node[field] && !kinds.some((kind) => takesField(kind, field))) refuse('is only for a workflow node', field);
}

type DagNodeShape = {
  [Field in keyof DagNode]-?: Field extends 'id' ? z.ZodString : z.ZodOptional<z.ZodType<NonNullable<DagNode[Field]>>>;
};

function buildNodeShape(): DagNodeShape {
  const kindFields = DESCRIPTORS.map(({ kind, description, schema }) => {
    const field = schema(() => dagNodeSchema).optional();
    return [kind, description ? field.describe(description) : field] as const;
  });
  // docs/workflow.schema.json lists the fields in this order.
  const shape: z.ZodRawShape = {
    ...commonFieldsSchema.shape,
    ...Object.fromEntries(kindFields.filter(([kind]) => kind !== 'loop_group')),
    ...optionsSchema.shape,
    ...Object.fromEntries(kindFields.filter(([kind]) => kind === 'loop_group')),
  };
  return shape as DagNodeShape;
}

export const dagNodeSchema: z.ZodObject<DagNodeShape> = z.object(buildNodeShape()).superRefine(checkNode);

const inputSchema = z.object({
  required: z.boolean().optional(),
  default: z.json().optional(),
  description: z.string().optional(),
});

const workflowBaseSchema = z.object({
  name: text(),
  description: text(),
  ...workflowAgentFieldsSchema.shape,
  worktree: z
    .object({ enabled: z.boolean().optional() })
    .optional()
    .describe('By default, a workflow that calls an agent gets one'),
  tags: z.array(z.string()).optional(),
  interactive: z.boolean().optional().describe('Has no effect: any workflow may pause'),
  inputs: z.record(inputName, inputSchema.nullable()).optional(),
  returns: text().optional().describe("The node whose output is the workflow's result"),
  outcome_field: text()
    .optional()
    .describe('A required boolean in the output_format of that node: whether the work succeeded'),
  evidence_policy: z
    .object({ required: z.boolean().optional() })
    .optional()
    .describe('Fail unless a node wrote $ARTIFACTS_DIR/evidence.json'),
  persist_sessions: z.boolean().optional().describe('The default of persist_session'),
  schedule: text()
    .optional()
    .describe('A cron expression, in local time; only for a workflow in $TARMAC_HOME/workflows'),
  mutates_checkout: z
    .boolean()
    .optional()
    .describe('False promises that it only reads, so it takes no lock on its folder'),
});

export const workflowDefinitionSchema = workflowBaseSchema.extend({
  nodes: z.array(dagNodeSchema).min(1).max(MAX_NODES),
});

export type WorkflowBase = z.infer<typeof workflowBaseSchema>;
export type WorkflowDefinition = z.infer<typeof workflowDefinitionSchema>;
