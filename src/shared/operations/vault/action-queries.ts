import { z } from 'zod';
import { defineContract } from '../../contracts/contract.ts';
import { pageInput, pageInputUpTo, total } from '../../contracts/paging.ts';
import { actionSchema, completedActionSchema } from '../../vault/action.ts';
import { day, projectFilter, text } from '../../vault/arguments.ts';
import { LIST_STATES } from '../../vault/lists.ts';
import { projectFolderSchema } from '../../vault/project.ts';
import { actionFilters, reads } from './common.ts';

const actions = z.array(actionSchema);

const projectActionsSchema = z.object({
  project_name: z.string(),
  project_filename: z.string(),
  project_folder: projectFolderSchema,
  project_area: z.string(),
  states: z.array(z.object({ state: z.enum(LIST_STATES), actions })),
});

const actionGroupsSchema = z.object({ groups: z.array(z.object({ group_name: z.string(), actions })) });

const actionsByProjectSchema = z.object({
  groups: z.array(z.object({ group_name: z.string(), projects: z.array(projectActionsSchema) })),
  unassigned: actions,
});

/** What `list_actions` gives when grouping by `context` or `flat`. */
export type ActionGroups = z.infer<typeof actionGroupsSchema>;
/** What it gives when grouping by `project`. Only this has `unassigned`. */
export type ActionsByProject = z.infer<typeof actionsByProjectSchema>;

export const actionQueryContracts = [
  defineContract({
    name: 'list_actions',
    summary:
      'List open actions (next, waiting, deferred and incubating), each with the `id` that other tools take. The inbox has list_inbox.',
    ...reads,
    input: z.object({
      group_by: z.enum(['project', 'context', 'flat']).default('project'),
      ...actionFilters,
      ...pageInput,
    }),
    output: z.union([actionsByProjectSchema.extend({ total }), actionGroupsSchema.extend({ total })]),
  }),

  defineContract({
    name: 'search_actions',
    summary: 'Find open actions whose line, tags included, contains some text.',
    ...reads,
    input: z.object({ query: text.describe('Literal text; case is ignored'), ...actionFilters, ...pageInput }),
    output: z.object({
      matches: z.array(actionSchema.omit({ text: true }).extend({ action_text: z.string(), file: z.string() })),
      total,
    }),
  }),

  defineContract({
    name: 'list_inbox',
    summary: 'List the captured items that are still to be clarified, oldest first. File one with update_action.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({ items: actions, total }),
  }),

  defineContract({
    name: 'list_completed_actions',
    invalidatedBy: ['vault'],
    summary: 'List finished actions, newest first, including those ticked in another editor.',
    ...reads,
    input: z.object({
      since: day.optional().describe('Completed on or after'),
      filter_project: projectFilter,
      ...pageInputUpTo(100),
    }),
    output: z.object({ actions: z.array(completedActionSchema), total }),
  }),
] as const;
