import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { pageInput, total } from '../contracts/paging.ts';
import { DEFAULT_CLEANUP_DAYS } from '../limits.ts';
import { permissionLevelSchema, rememberSchema } from '../run/agent-use.ts';
import { approvalSchema, nodeKindSchema, runStatusSchema, runSummarySchema, runViewSchema } from '../run/view.ts';

export const runId = z.string().min(1).describe('The `runId` of a run');
const folder = z.string().min(1).describe('Absolute path of the folder to work in');

// As JSON Schema, `z.record` has `propertyNames` and `z.json` refers to itself. Some models' APIs refuse both.
const workflowInputs = z
  .object({})
  .catchall(z.any().pipe(z.json()))
  .describe("Values for the workflow's inputs, by name");

/** What both tools that start a run take. */
export const startOptions = {
  inputs: workflowInputs.optional(),
  worktree: z
    .boolean()
    .optional()
    .describe('Work in a git worktree, or not. By default a workflow that calls an agent gets one'),
  base: z.string().min(1).optional().describe('The branch to start from and to merge into'),
  continue_run: runId.optional().describe('A finished run, in whose worktree and branch this one goes on'),
  on_worker: z.boolean().optional().describe('Leave the run to a `tarmac worker`. Needs a Postgres store'),
  permissions: permissionLevelSchema
    .optional()
    .describe('What agents may do unasked. Refused over MCP: only the user sets it'),
};

export const personOnlyStartOptions = {
  arguments: ['permissions'],
  refusal: 'Only a person may set permissions, in the app or on the command line',
};

export const workflowListSchema = z.object({
  workflows: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      source: z.enum(['bundled', 'global', 'vault', 'project']),
      /** `asks` marks a step that stops for a person, itself or anywhere within. */
      steps: z.array(z.object({ id: z.string(), kind: nodeKindSchema, asks: z.boolean() })),
      inputs: z.array(
        z.object({
          name: z.string(),
          required: z.boolean(),
          default: z.string().optional(),
          description: z.string().optional(),
        }),
      ),
    }),
  ),
  errors: z.array(z.object({ file: z.string(), error: z.string() })),
});

export type WorkflowList = z.infer<typeof workflowListSchema>;

const waitingApprovalSchema = approvalSchema.extend({
  runId: z.string(),
  workflow: z.string(),
  /** The text of the run's action, else the workflow's name. */
  title: z.string(),
  project: z.string().nullable(),
  /** What it asks about. */
  subject: z.enum(['plan', 'permission', 'other']),
});

export type WaitingApproval = z.infer<typeof waitingApprovalSchema>;

const diskPart = z.enum(['store', 'files', 'worktrees']);
const cleanupDays = z.number().min(0).default(DEFAULT_CLEANUP_DAYS);

const validationSchema = z.object({ valid: z.boolean(), errors: z.array(z.string()), warnings: z.array(z.string()) });

/** `kept` counts the old runs that are still needed. */
const cleanupResultSchema = z.object({ deleted: z.number(), kept: z.number(), warning: z.string().optional() });

export type WorkflowValidation = z.infer<typeof validationSchema>;
export type CleanupResult = z.infer<typeof cleanupResultSchema>;

export const runContracts = [
  defineContract({
    name: 'list_workflows',
    summary:
      'List the workflows that an action can be handed to or that can be run, with their steps and inputs, and any invalid workflow files.',
    toolset: 'runs',
    effect: 'read',
    input: z.object({
      cwd: folder.optional().describe("Also list this folder's own workflows, if the user trusts it"),
      ...pageInput,
    }),
    output: workflowListSchema.extend({ total }),
  }),

  defineContract({
    name: 'validate_workflow',
    summary:
      'Check a workflow without running it: the one called `name`, the text in `yaml`, or else all of them. An invalid workflow is a result, not a failure.',
    toolset: 'runs',
    effect: 'read',
    input: z.object({
      name: z.string().min(1).optional().describe('A name from list_workflows'),
      yaml: z.string().optional().describe('The text of a workflow file'),
      cwd: folder.optional(),
    }),
    output: validationSchema,
  }),

  defineContract({
    name: 'run_workflow',
    personOnly: personOnlyStartOptions,
    summary:
      'Start a workflow that belongs to no action. Returns the run at once; follow it with get_run. For work on an action, use delegate_action.',
    toolset: 'runs',
    effect: 'write',
    destructive: true,
    input: z.object({
      name: z.string().min(1).describe('A name from list_workflows'),
      arguments: z.string().optional().describe('What the workflow gets as $ARGUMENTS'),
      ...startOptions,
      cwd: folder.optional().describe('Absolute path of the folder to work in; by default a new empty one'),
    }),
    output: runViewSchema,
  }),

  defineContract({
    name: 'get_run',
    invalidatedBy: ['runs'],
    summary:
      "Get a run's status, the state and output of each node, and the approvals it waits for. Only the user can answer those.",
    toolset: 'runs',
    effect: 'read',
    input: z.object({
      run_id: runId,
      wait_seconds: z
        .number()
        .min(0)
        .max(50)
        .default(0)
        .describe('Wait up to this long for the run to stop or to need approval'),
    }),
    output: runViewSchema,
  }),

  defineContract({
    name: 'list_runs',
    invalidatedBy: ['runs'],
    summary: 'List runs, newest first, without their outputs.',
    toolset: 'runs',
    effect: 'read',
    input: z.object({
      status: runStatusSchema.optional(),
      project: z
        .string()
        .min(1)
        .optional()
        .describe("Only hand-offs of this project's actions, by its title or filename"),
      ...pageInput,
      limit: z.int().min(0).max(1000).default(20).describe('Return at most this many'),
    }),
    output: z.object({ runs: z.array(runSummarySchema), total }),
  }),

  defineContract({
    name: 'cancel_run',
    summary: 'Stop a run for good, with all its processes. A handed-off action returns to its list.',
    toolset: 'runs',
    effect: 'write',
    destructive: true,
    input: z.object({ run_id: runId }),
    output: runViewSchema,
  }),

  defineContract({
    name: 'resume_run',
    summary: 'Continue a failed or interrupted run. Completed nodes do not run again. Returns at once.',
    toolset: 'runs',
    effect: 'write',
    destructive: true,
    input: z.object({ run_id: runId }),
    output: runViewSchema,
  }),

  defineContract({
    name: 'list_approvals',
    invalidatedBy: ['runs'],
    summary:
      'List the questions that runs are waiting on, oldest first. Only the user can answer them, in the app or on the command line.',
    toolset: 'runs',
    effect: 'read',
    input: z.object({ ...pageInput }),
    output: z.object({ approvals: z.array(waitingApprovalSchema), total }),
  }),

  defineContract({
    name: 'answer_approval',
    summary: 'Answer a gate or a permission request. The run goes on in this process unless another is driving it.',
    toolset: 'runs',
    effect: 'write',
    access: 'person',
    input: z.object({
      run_id: runId,
      decision: z.string().min(1).describe('`approve`, `reject`, or one of the decisions that the gate lists'),
      text: z.string().optional().describe('The comment, or the reason'),
      node_id: z.string().optional().describe('Needed when several approvals wait'),
      request: z
        .int()
        .optional()
        .describe("The approval's `request`; the answer is refused if that one no longer waits"),
      remember: rememberSchema.optional().describe('For a permission: give the same answer from now on'),
      final: z.boolean().optional().describe('With `reject`: end the run even where the gate could send the work back'),
    }),
    output: runViewSchema,
  }),

  defineContract({
    name: 'trust_folder',
    summary:
      "Let a folder's own workflows, commands, scripts and settings count for runs started from the app or over MCP.",
    toolset: 'runs',
    effect: 'write',
    access: 'person',
    input: z.object({ folder }),
    output: z.object({ folder: z.string() }),
    text: ({ folder }) => `Trusted ${folder}`,
  }),

  defineContract({
    name: 'get_disk_usage',
    invalidatedBy: ['runs'],
    summary: 'How many bytes runs take on disk, and how many runs are old. Only the user can clean them up.',
    toolset: 'runs',
    effect: 'read',
    input: z.object({
      days: cleanupDays.describe('A run is old if it ended more than this many days ago'),
      parts: z
        .array(diskPart)
        .default(diskPart.options)
        .describe('What to measure. `files` are logs, artifacts and working folders. `worktrees` can take long'),
    }),
    output: z.object({ runs: z.number(), oldRuns: z.number(), bytes: z.partialRecord(diskPart, z.number()) }),
  }),

  defineContract({
    name: 'clean_up_runs',
    summary: 'Delete old runs with their logs and artifacts, but none that has unmerged work or an open action.',
    toolset: 'runs',
    effect: 'write',
    access: 'person',
    destructive: true,
    input: z.object({ days: cleanupDays.describe('Only runs that ended more than this many days ago') }),
    output: cleanupResultSchema,
  }),

  defineContract({
    name: 'count_interruptible_runs',
    internal: true,
    summary: 'Count the top-level runs that this process executes, and that quitting it would interrupt.',
    toolset: 'runs',
    effect: 'read',
    access: 'person',
    input: z.object({}),
    output: z.object({ count: z.number() }),
  }),
] as const;
