import { z } from 'zod';
import { isObject } from '../../../shared/objects.ts';
import { NODE_KINDS } from '../../../shared/run/node-kinds.ts';
import type { NodeKind } from '../../../shared/run/view.ts';
import { MAX_DURATION_MS, MAX_NODES } from '../limits.ts';
import { agentFieldsSchema, workflowAgentFieldsSchema } from './agent-fields.ts';

const hasText = (value: string | undefined): value is string => Boolean(value?.trim());
const text = z.string().regex(/\S/, 'must not be blank');
const inputName = z.string().regex(/^[A-Za-z_][\w-]*$/, 'must be letters, digits, _ and -, with no digit or - first');
const duration = z.number().positive().max(MAX_DURATION_MS);

export const isValidCommandName = (name: string): boolean => name !== '' && !/[/\\\0]|\.\.|^\./.test(name);

const commandName = z.string().refine((name) => !hasText(name) || isValidCommandName(name.trim()), {
  error: "must be a name, with no '/', '\\' or '..' and no leading '.'",
});

export const retryConfigSchema = z.object({
  max_attempts: z.int().min(1).max(5).describe('Tries after the first'),
  delay_ms: z
    .number()
    .min(1000)
    .max(60_000)
    .optional()
    .describe('Before the first retry, then doubled; 3000 by default'),
  on_error: z.enum(['transient', 'all']).optional(),
});

const repetitionSchema = z
  .object({
    max_iterations: z.int().positive(),
    until: text.optional().describe('A signal in the answer that ends the loop'),
    until_bash: text.optional().describe('Bash whose exit code 0 ends the loop'),
    fresh_context: z.boolean().optional().describe('A new session for each iteration'),
    interactive: z.boolean().optional().describe('Pause for a person between iterations'),
    gate_message: text.optional(),
    signal_completes: z.boolean().optional().describe('Do not pause after a first iteration that ends the loop'),
  })
  .refine((loop) => !loop.interactive || loop.gate_message, 'needs a gate_message, since it is interactive');

export const loopNodeConfigSchema = repetitionSchema
  .safeExtend({
    prompt: z.string().optional().describe('Sent in each iteration'),
    command: commandName.optional().describe('A command file, in place of `prompt`'),
    until_field: text.optional().describe('A required boolean of the output_format that ends the loop when true'),
  })
  .refine((loop) => hasText(loop.prompt) !== hasText(loop.command), 'needs exactly one of prompt and command')
  .refine(
    (loop) => loop.until ?? loop.until_bash ?? loop.until_field,
    'needs until, until_bash or until_field, or it could never end',
  );

const loopGroupSchema: z.ZodType<LoopGroup> = z.lazy(() =>
  repetitionSchema
    .safeExtend({ nodes: z.array(dagNodeSchema).min(1).describe('Run in each iteration') })
    .refine((group) => group.until ?? group.until_bash, 'needs until or until_bash, or it could never end'),
);

const fanOutSchema = z.object({
  items: text.describe('A reference to a JSON array, such as $list.output'),
  as: inputName.optional().describe('The input that gets each item'),
  max_parallel: z.int().positive().optional().describe('5 by default'),
  join: z.enum(['all_done', 'all_success']).optional(),
});

const decisionSchema = z.object({
  id: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'must be kebab-case'),
  label: z.string().optional(),
});

const approvalConfigSchema = z
  .object({
    message: text,
    capture_response: z.boolean().optional().describe('Make the comment the output'),
    on_reject: z.object({ prompt: text, max_attempts: z.int().min(1).max(10).optional() }).optional(),
    decisions: z
      .array(decisionSchema)
      .refine((decisions) => decisions.some(({ id }) => id === 'approve'), 'must include approve')
      .refine((decisions) => new Set(decisions.map(({ id }) => id)).size === decisions.length, 'must not repeat an id')
      .optional(),
  })
  .refine(({ decisions, on_reject }) => !(decisions && on_reject), 'cannot have both decisions and on_reject');

const plainNodeFields = z.object({
  id: text.max(200).refine((id) => id !== 'INPUTS', 'INPUTS is reserved'),
  description: z.string().optional(),
  depends_on: z.array(z.string()).optional(),
  trigger_rule: z.enum(['all_success', 'one_success', 'none_failed_min_one_success', 'all_done']).optional(),
  when: z.string().optional().describe("A condition, such as $check.output == 'ok'"),
  retry: retryConfigSchema.optional(),
  always_run: z.boolean().optional().describe('Run again when the run is resumed, even if completed'),
  output_type: text.optional().describe('Also file the output under $ARTIFACTS_DIR/nodes, with this label'),

  prompt: z.string().optional().describe('Text to send to an agent'),
  command: commandName.optional().describe('The name of a command file to send to an agent'),
  bash: z.string().optional(),
  script: z.string().optional().describe('Code, or the name of a script file'),
  loop: loopNodeConfigSchema.optional(),
  approval: approvalConfigSchema.optional(),
  cancel: z.string().optional().describe('Cancel the run, for this reason'),
  include: z.string().optional().describe('A workflow whose nodes take the place of this one'),
  workflow: z.string().optional().describe('A workflow to start as a child run'),
  tool: z.string().optional().describe("One of Tarmac's own tools"),

  with: z.record(inputName, z.json()).optional().describe('Inputs for a command, script, include or child run'),
  input: z.string().optional().describe("A child run's $ARGUMENTS"),
  isolation: z.enum(['inherit', 'worktree']).optional(),
  fan_out: fanOutSchema.optional(),
  args: z.record(z.string(), z.json()).optional().describe("A tool's arguments"),

  timeout: duration.optional().describe('For bash and script, in milliseconds; 120000 by default'),
  runtime: z.enum(['bun', 'uv']).optional(),
  deps: z.array(z.string().regex(/^[^-\s]/, 'must name a package')).optional(),

  ...agentFieldsSchema.shape,
  context: z
    .union([z.enum(['fresh', 'shared']), z.strictObject({ resume: text })], 'must be fresh, shared or {resume: ID}')
    .optional(),
  output_format: z.record(z.string(), z.unknown()).optional().describe('A JSON Schema that the answer must match'),
  persist_session: z.boolean().optional(),
  idle_timeout: duration.optional().describe('Milliseconds that an agent may be silent; 30 minutes by default'),
});

export type Repetition = z.infer<typeof repetitionSchema>;
type LoopGroup = Repetition & { nodes: DagNode[] };
export type DagNode = z.infer<typeof plainNodeFields> & { loop_group?: LoopGroup };

function kindsOf(node: DagNode): NodeKind[] {
  return NODE_KINDS.filter((kind) => (typeof node[kind] === 'string' ? hasText(node[kind]) : node[kind] !== undefined));
}

export const dagNodeSchema = plainNodeFields
  .extend({ loop_group: loopGroupSchema.optional() })
  .superRefine((node, context) => {
    const fault = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', message, path });
    const kinds = kindsOf(node);
    if (kinds.length === 0) fault(`needs one of ${NODE_KINDS.join(', ')}, and not a blank one`);
    if (kinds.length > 1) fault(`has ${kinds.join(' and ')}, but a node does one thing`);
    if (kinds.includes('script') && !node.runtime) fault('is required for a script: bun or uv', 'runtime');
    if ((node.loop || node.loop_group) && node.retry) fault('is not allowed on a loop', 'retry');
    if (kinds.includes('include') && node.input !== undefined) fault('is not allowed on an include. Use with', 'input');
    if (!kinds.includes('workflow')) {
      for (const field of ['fan_out', 'isolation'] as const)
        if (node[field]) fault('is only for a workflow node', field);
      return;
    }
    if (node.retry) fault('is not allowed on a child run', 'retry');
    if (node.input !== undefined && node.with) fault('has both input and with, but a child run takes one');
    if (node.fan_out?.as && Object.hasOwn(node.with ?? {}, node.fan_out.as))
      fault('is a key of with too', 'fan_out', 'as');
  });

const inputSchema = z.object({
  required: z.boolean().optional(),
  default: z.json().optional(),
  description: z.string().optional(),
});

const workflowBaseSchema = z.object({
  name: text,
  description: text,
  ...workflowAgentFieldsSchema.shape,
  worktree: z
    .object({ enabled: z.boolean().optional() })
    .optional()
    .describe('By default, a workflow that calls an agent gets one'),
  tags: z.array(z.string()).optional(),
  interactive: z.boolean().optional().describe('Has no effect: any workflow may pause'),
  inputs: z.record(inputName, inputSchema.nullable()).optional(),
  returns: text.optional().describe("The node whose output is the workflow's result"),
  outcome_field: text
    .optional()
    .describe('A required boolean in the output_format of that node: whether the work succeeded'),
  evidence_policy: z
    .object({ required: z.boolean().optional() })
    .optional()
    .describe('Fail unless a node wrote $ARTIFACTS_DIR/evidence.json'),
  persist_sessions: z.boolean().optional().describe('The default of persist_session'),
  schedule: text.optional().describe('A cron expression, in local time; only for a workflow in $TARMAC_HOME/workflows'),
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
export type LoopNodeConfig = z.infer<typeof loopNodeConfigSchema>;
export type RetryConfig = z.infer<typeof retryConfigSchema>;
export type NodeOf<Kind extends NodeKind> = DagNode & { [Key in Kind]-?: NonNullable<DagNode[Key]> };

export function kindOf(node: DagNode): NodeKind {
  const [kind] = kindsOf(node);
  if (!kind) throw new Error(`Node '${node.id}' is of no kind`);
  return kind;
}

const guard =
  <Kind extends NodeKind>(kind: Kind) =>
  (node: DagNode): node is NodeOf<Kind> =>
    kindsOf(node)[0] === kind;

export const isPromptNode = guard('prompt');
export const isCommandNode = guard('command');
export const isBashNode = guard('bash');
export const isScriptNode = guard('script');
export const isLoopNode = guard('loop');
export const isApprovalNode = guard('approval');
export const isCancelNode = guard('cancel');
export const isLoopGroupNode = guard('loop_group');
export const isIncludeNode = guard('include');
export const isWorkflowNode = guard('workflow');
export const isToolNode = guard('tool');

/** A node whose output is an agent's answer. */
export const isAiNode = (node: DagNode): boolean => ['prompt', 'command', 'loop'].includes(kindOf(node));

/** Whether the node itself does, rather than its body, block or child. */
export const callsAgent = (node: DagNode): boolean => isAiNode(node) || node.approval?.on_reject !== undefined;

/** The command file that a node sends, if it sends one. */
export const commandOf = (node: DagNode): string | undefined =>
  node.command?.trim() || node.loop?.command?.trim() || undefined;

/** Anything but a bare word is code; a bare word names a file. */
export const isInlineScript = (script: string): boolean => /[\n\r ;(){}&|<>$`"']/.test(script);

/** The properties that a node's `output_format` lists, if it lists any. */
export function declaredFields(node: DagNode): Record<string, unknown> | undefined {
  const properties = outputFormatOf(node)?.properties;
  return isObject(properties) ? properties : undefined;
}

/** One on any other kind of node is ignored. */
export const outputFormatOf = (node: DagNode): DagNode['output_format'] =>
  isAiNode(node) || kindOf(node) === 'workflow' ? node.output_format : undefined;

/** A `with` on any other kind of node is ignored. */
export const bindingsOf = (node: DagNode): Record<string, unknown> =>
  node.with && ['command', 'script', 'include', 'workflow'].includes(kindOf(node)) ? node.with : {};

/** The nodes of a file, those of its groups among them. */
export const withBodies = (nodes: readonly DagNode[]): DagNode[] =>
  nodes.flatMap((node) => (node.loop_group ? [node, ...withBodies(node.loop_group.nodes)] : node));

/** The node whose session `context: {resume}` names. */
export const resumedNode = (node: DagNode): string | undefined =>
  typeof node.context === 'object' && (isPromptNode(node) || isCommandNode(node)) ? node.context.resume : undefined;
