// A run as callers see it. The engine takes only types from here, since building the schemas would slow its start.
import { z } from 'zod';
import { NODE_KINDS } from './kinds/descriptors.ts';
import { runOriginSchema } from './origin.ts';

export const runStatusSchema = z.enum([
  'pending',
  'running',
  'paused',
  'completed',
  'failed',
  'interrupted',
  'cancelled',
]);
export const nodeStateSchema = z.enum(['pending', 'running', 'paused', 'completed', 'failed', 'skipped']);
export const nodeKindSchema = z.enum(NODE_KINDS);

/** What is missing is unknown, not zero. */
const usageSchema = z.object({ tokens: z.number().optional(), costUsd: z.number().optional() });

const agentStepSchema = z.object({
  /** Of all the node's turns, failed ones too. */
  usage: usageSchema.optional(),
  /** How many of its agent's requests were settled without a person. */
  unasked: z.object({ allowed: z.number(), refused: z.number() }).optional(),
});

const worktreeViewSchema = z.object({
  branch: z.string().optional(),
  /** The branch that `branch` merges into. */
  base: z.string().optional(),
  /** The user's own folder, of a run that works in a worktree. */
  checkout: z.string().optional(),
  /** The repository's `setup` command, while it runs. */
  settingUp: z.string().optional(),
  landed: z.enum(['merged', 'discarded']).optional(),
  /** The address of the pull request that was opened for the branch. */
  pullRequest: z.string().optional(),
});

export const approvalSchema = z.object({
  nodeId: z.string(),
  message: z.string(),
  /** A `permission` is an agent asking to use a tool; its node goes on running meanwhile. */
  kind: z.enum(['gate', 'permission']),
  /** Tells this question from the next one at the same node. An answer can bind itself to it. */
  request: z.number(),
  requestedAt: z.string(),
  /** Whether a rejection leads to a rework, rather than ending the run. */
  revisable: z.boolean(),
  decisions: z.array(z.object({ id: z.string(), label: z.string().optional() })).optional(),
  /** The child run that asks. `nodeId` is then a path, as `NODE/GATE` or `NODE/INDEX/GATE`. */
  runId: z.string().optional(),
  /** Of a permission: what a remembered answer would cover. Without it, the answer cannot be remembered. */
  rule: z.string().optional(),
});

const stepSchema = z.object({
  kind: nodeKindSchema,
  state: nodeStateSchema,
  dependsOn: z.array(z.string()),
  error: z.string().optional(),
  startedAt: z.string().optional(),
  endedAt: z.string().optional(),
  /** Of a loop: the iteration under way, or the last one. */
  iteration: z.number().optional(),
  /** The `loop_group` whose body it is in. */
  group: z.string().optional(),
  /** Of a `workflow` node: the ids of its child runs, in item order. */
  children: z.array(z.string()).optional(),
  ...agentStepSchema.shape,
});

export const runSummarySchema = z.object({
  runId: z.string(),
  workflow: z.string(),
  status: runStatusSchema,
  error: z.string().optional(),
  /** Why a run that is ready has not started, or gone on. */
  waitingFor: z.string().optional(),
  cwd: z.string(),
  ...worktreeViewSchema.shape,
  /** In a store that several machines share: the one that has the run's files, if any does yet. */
  host: z.string().optional(),
  onWorker: z.boolean().optional(),
  /** Of a child run. */
  parentRunId: z.string().optional(),
  /** What the workflow's `outcome_field` said. */
  outcome: z.enum(['succeeded', 'failed']).optional(),
  /** What was doubtful in the workflow, or could not be passed on to its agents, when the run was recorded. */
  warnings: z.array(z.string()).optional(),
  origin: runOriginSchema,
  createdAt: z.string(),
  endedAt: z.string().optional(),
  /** Why a hand-off's report could not be filed, or its action updated, yet. */
  settlingProblem: z.string().optional(),
  /** The path of a hand-off's report, once it is filed. */
  report: z.string().optional(),
  nodes: z.record(z.string(), stepSchema),
  approvals: z.array(approvalSchema),
});

export const runViewSchema = runSummarySchema.extend({
  /** The node whose output is the run's result. */
  returns: z.string().optional(),
  nodes: z.record(z.string(), stepSchema.extend({ output: z.string() })),
});

export type RunStatus = z.infer<typeof runStatusSchema>;
export type NodeState = z.infer<typeof nodeStateSchema>;
export type NodeKind = z.infer<typeof nodeKindSchema>;
export type Approval = z.infer<typeof approvalSchema>;
export type RunSummary = z.infer<typeof runSummarySchema>;
export type RunView = z.infer<typeof runViewSchema>;
export type AgentStep = z.infer<typeof agentStepSchema>;
export type WorktreeView = z.infer<typeof worktreeViewSchema>;
