import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { permissionLevelSchema } from '../run/agent-use.ts';
import { runSummarySchema, runViewSchema } from '../run/view.ts';
import { actionId } from '../vault/arguments.ts';
import { repositorySchema, saveRepositoryInput } from './landing.ts';
import { personOnlyStartOptions, startOptions, workflowListSchema } from './runs.ts';

const delegateInput = z.object({
  id: actionId,
  workflow: z.string().min(1).describe('A name from list_workflows'),
  instructions: z
    .string()
    .optional()
    .describe("What the workflow gets as $ARGUMENTS; by default the action's text and notes"),
  cwd: z
    .string()
    .min(1)
    .optional()
    .describe("Absolute path of the folder to work in; by default the project's `repo`, else a new empty one"),
  ...startOptions,
  complete_on_success: z.boolean().default(true).describe('Whether a completed run ticks the action'),
});

const forPage = { toolset: 'runs', access: 'person', internal: true } as const;

export const delegationContracts = [
  defineContract({
    name: 'delegate_action',
    summary:
      'Hand an open action to a workflow. The action moves to @waiting; when the run ends, a report is filed in its project and the action is ticked or returned. Returns the run at once; follow it with get_run.',
    toolset: 'runs',
    effect: 'write',
    destructive: true,
    personOnly: personOnlyStartOptions,
    input: delegateInput,
    output: runViewSchema,
  }),

  defineContract({
    name: 'recall_action',
    summary:
      'Take back a handed-off action: cancel its run, if that could still go on, and return the action to its list.',
    toolset: 'runs',
    effect: 'write',
    destructive: true,
    input: z.object({ id: actionId }),
    output: z.object({ runId: z.string(), warning: z.string().optional() }),
  }),

  defineContract({
    name: 'preview_hand_off',
    internal: true,
    summary: 'What handing off an action would send, where it would work, and the workflows on offer there.',
    toolset: 'runs',
    effect: 'read',
    access: 'person',
    input: z.object({
      id: actionId,
      cwd: z.string().min(1).optional(),
      workflow: z.string().min(1).optional().describe('Also work out how a run of this one would start'),
      ...startOptions,
    }),
    output: workflowListSchema.extend({
      instructions: z.string(),
      projectNotes: z.string(),
      /** Null means a new empty folder. */
      cwd: z.string().nullable(),
      /** Why a run could not start in that folder. */
      folderProblem: z.string().optional(),
      /** The folder has workflows of its own, which are left out until `trust_folder`. */
      untrusted: z.boolean(),
      /** Whether `on_worker` can be used. */
      workers: z.boolean(),
      /** That of the project's latest hand-off. */
      lastWorkflow: z.string().optional(),
      /** Of the folder. While `settings` is null, the sheet asks for them. */
      repository: repositorySchema.optional(),
      /** With `workflow`: how its run would start, or else why it would be refused. */
      start: z
        .object({
          /** Without one, the run works in the folder itself. */
          worktree: z.object({ base: z.string().optional() }).optional(),
          /** The workflow promises to change nothing in the folder. */
          readsOnly: z.boolean(),
          permissions: permissionLevelSchema.optional(),
          warnings: z.array(z.string()),
        })
        .optional(),
      startProblem: z.string().optional(),
    }),
  }),

  defineContract({
    name: 'hand_off',
    summary:
      "As delegate_action, and also save the repository's settings and remember the folder. A refused hand-off saves neither.",
    ...forPage,
    effect: 'write',
    destructive: true,
    input: delegateInput.extend({
      repository: saveRepositoryInput.optional(),
      remember_folder: z.boolean().default(false).describe("Use `cwd` for the project's later hand-offs too"),
    }),
    /** `warning` says why the folder could not be remembered. The action is handed off all the same. */
    output: runViewSchema.extend({ warning: z.string().optional() }),
  }),

  defineContract({
    name: 'list_action_runs',
    invalidatedBy: ['runs', 'vault'],
    summary: "An open action's hand-offs, and the run whose branch it asks to review. An unknown id has neither.",
    ...forPage,
    effect: 'read',
    input: z.object({ id: actionId }),
    output: z.object({
      /** Top-level runs, newest first, at most 20. */
      runs: z.array(runSummarySchema),
      /** For a "Review and merge" action, while the branch is neither merged nor discarded. It may be a child run. */
      runToReview: z.string().nullable(),
    }),
  }),
] as const;
