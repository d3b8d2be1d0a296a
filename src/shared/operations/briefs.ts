import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { pageInput, total } from '../contracts/paging.ts';
import { runSummarySchema } from '../run/view.ts';
import { actionSchema, optionalText } from '../vault/action.ts';
import { name, optionalName, projectTitle } from '../vault/arguments.ts';
import { projectSchema } from '../vault/project.ts';
import { featureName, projectInput } from './docs/define-contract.ts';

export const briefKindSchema = z.enum(['daily', 'weekly', 'project', 'run']);

const briefSchema = z.object({ kind: briefKindSchema, title: z.string(), path: z.string(), date: z.string() });

export type BriefKind = z.infer<typeof briefKindSchema>;
export type Brief = z.infer<typeof briefSchema>;

const briefActionSchema = actionSchema.extend({ projectTitle: optionalText });

const doneActionSchema = briefActionSchema.extend({
  completed: z.string(),
  /** False for a handed-off action that its owner ticked after all. */
  byAgent: z.boolean(),
  /** The path of its run's report. */
  report: optionalText,
});

const dueSchema = z.object({ projects: z.array(projectSchema), actions: z.array(briefActionSchema) });

/** An action as briefs and the Today screen show it. */
export type BriefAction = z.infer<typeof briefActionSchema>;
export type DoneAction = z.infer<typeof doneActionSchema>;
export type DueItems = z.infer<typeof dueSchema>;

const briefRequest = z.object({
  kind: briefKindSchema,
  project: optionalName.describe("For kind `project`: the project's title or filename"),
  run_id: z.string().optional().describe('For kind `run`: its `runId`'),
});

export type BriefRequest = z.infer<typeof briefRequest>;

export const todayContracts = [
  defineContract({
    name: 'get_today',
    invalidatedBy: ['runs', 'vault'],
    summary:
      'The facts of the daily brief as data, uncut and with the `id` of each action. To read them, use get_brief.',
    toolset: 'runs',
    effect: 'read',
    input: z.object({}),
    output: z.object({
      today: z.string(),
      /** Runs that wait for an answer, the longest first; then failed and interrupted ones, the newest first. */
      needsYou: z.array(runSummarySchema),
      overdue: dueSchema,
      dueToday: dueSchema,
      backToday: z.array(briefActionSchema),
      followUp: z.array(briefActionSchema),
      /** Queued runs too. */
      running: z.array(runSummarySchema),
      /** Today's, then yesterday's. */
      done: z.array(doneActionSchema),
      /** How many items are still to be clarified. */
      inbox: z.number(),
      /** Why some actions could not be read. */
      vaultProblem: z.string().optional(),
      /** Why no runs could be read. */
      runsProblem: z.string().optional(),
    }),
  }),
] as const;

export const briefContracts = [
  defineContract({
    name: 'get_brief',
    invalidatedBy: ['runs', 'vault'],
    summary:
      'A brief in Markdown, worked out from the vault and the runs: what needs attention today, how the last 7 days went, where a project stands, or what a run did.',
    toolset: 'runs',
    effect: 'read',
    input: briefRequest,
    output: z.object({ title: z.string(), markdown: z.string() }),
    text: ({ markdown }) => markdown,
  }),

  defineContract({
    name: 'save_brief',
    summary: "Write a brief into the vault's `briefs` folder, in place of its earlier version.",
    toolset: 'runs',
    effect: 'write',
    destructive: true,
    input: briefRequest.extend({
      overwrite: z.boolean().default(false).describe('Replace the earlier version even if the user has edited it'),
    }),
    output: z.object({ path: z.string() }),
  }),

  defineContract({
    name: 'list_briefs',
    invalidatedBy: ['runs', 'vault'],
    summary: "List the briefs saved in the vault, newest first. A hand-off's report is a brief of kind `run`.",
    toolset: 'runs',
    effect: 'read',
    input: z.object({ kind: briefKindSchema.optional(), ...pageInput }),
    output: z.object({ briefs: z.array(briefSchema), total }),
  }),

  defineContract({
    name: 'read_brief',
    invalidatedBy: ['runs', 'vault'],
    summary: 'Read a saved brief or report.',
    toolset: 'runs',
    effect: 'read',
    input: z.object({ path: z.string().min(1).describe("A `path` from list_briefs, or a run's `report`") }),
    output: briefSchema.extend({ fields: z.record(z.string(), z.string()), body: z.string() }),
  }),

  defineContract({
    name: 'plan_to_actions',
    summary:
      "Turn each unfinished task of a feature's plan into an action of a project, in order. A task that already has an action, open or completed, is not added again.",
    toolset: 'runs',
    effect: 'write',
    input: z.object({
      ...projectInput(),
      feature_name: featureName(),
      project: projectTitle,
      context: name.describe('The list that gets them, such as @laptop'),
    }),
    output: z.object({ added: z.number(), existing: z.number() }),
  }),
] as const;

export type Today = z.infer<(typeof todayContracts)[0]['output']>;
