import { z } from 'zod';
import { defineContract } from '../../contracts/contract.ts';
import { actionSchema } from '../../vault/action.ts';
import { name, optionalName, text } from '../../vault/arguments.ts';
import { requiredProject, STEP_INPUTS } from '../../vault/step-inputs.ts';
import { adds, changes, errorText } from './common.ts';

const newAction = STEP_INPUTS.add.omit({ context: true });
const oneAction = z.object({ action: actionSchema });

const addsToSpecialList = {
  catchesMisnamed: true,
  ...adds,
  output: oneAction,
  text: ({ action }: z.infer<typeof oneAction>) => `✓ Successfully added to ${action.file_path}`,
  errorText,
};

/** A view of the app, and a row in it. */
export const appLocationSchema = z.object({ link: text, row: name.optional() });
export type AppLocation = z.infer<typeof appLocationSchema>;

export const actionEditContracts = [
  defineContract({
    name: 'add_action',
    catchesMisnamed: true,
    summary:
      'Add a next action, a step that the user can take now, to a context list. With no context in mind, use capture.',
    ...adds,
    input: STEP_INPUTS.add,
    output: oneAction.extend({ list: z.string() }),
    text: ({ list }) => `✓ Successfully added action to ${list}.md`,
    errorText,
  }),

  defineContract({
    name: 'add_to_waiting',
    summary: 'Record something that a project is waiting for from someone else.',
    input: newAction.extend({ project: requiredProject }),
    ...addsToSpecialList,
  }),

  defineContract({
    name: 'add_to_deferred',
    summary: "Add a project's action that is decided on but cannot be done until later.",
    input: newAction.omit({ due: true }).extend({ project: requiredProject }),
    ...addsToSpecialList,
  }),

  defineContract({
    name: 'add_to_incubating',
    summary: 'Note a someday-or-maybe idea that the user has not committed to.',
    input: newAction.omit({ due: true, defer: true }),
    ...addsToSpecialList,
  }),

  defineContract({
    name: 'capture',
    summary:
      'Jot down one line as the user would type it. It is filed if it names an existing @context, and goes to the inbox otherwise.',
    ...adds,
    input: STEP_INPUTS.capture,
    output: oneAction,
  }),

  defineContract({
    name: 'complete_action',
    summary:
      'Tick an open action and move it, with its notes, to completed.md. Give its `id`, or else `file_path` and `line_number`. A recurring action comes back with new dates.',
    ...changes,
    input: z.object({
      id: optionalName.describe('From list_actions, search_actions or list_inbox'),
      file_path: optionalName.describe('The list, such as contexts/@phone.md or @waiting.md'),
      line_number: z.int().optional().describe('From 1, counting the front matter'),
      expected_text: text.optional().describe("The action's `text` as last listed; guards against a stale line_number"),
      completion_date: STEP_INPUTS.complete.shape.completion_date,
    }),
    output: z.object({ file_path: z.string() }),
    text: ({ file_path }) => `✓ Successfully completed action from ${file_path}`,
    errorText,
  }),

  defineContract({
    name: 'update_action',
    catchesMisnamed: true,
    summary:
      'Reword an open action, change its project, dates or other fields, or move it to another list. Also files an inbox item. The action gets a new `id`.',
    ...changes,
    input: STEP_INPUTS.update.omit({ date: true, leave_project: true }),
    output: oneAction,
  }),

  defineContract({
    name: 'delete_action',
    summary:
      'Remove an open action or inbox item that will not be done, with its notes. For a done one, use complete_action.',
    ...changes,
    input: STEP_INPUTS.delete,
    output: z.object({ deleted: actionSchema }),
  }),

  defineContract({
    name: 'reopen_action',
    summary: 'Put a completed action back on the list that its context names, or else in the inbox.',
    ...changes,
    input: STEP_INPUTS.reopen,
    output: oneAction,
  }),

  defineContract({
    name: 'sweep_completed',
    summary: 'Move the actions that were ticked in another editor to completed.md, and start their recurrences.',
    ...changes,
    input: z.object({}),
    output: z.object({
      moved: z.number(),
      skipped: z.array(z.object({ file: z.string(), reason: z.string() })).optional(),
    }),
  }),

  defineContract({
    name: 'undo',
    summary: "Reverse this client's latest change to the vault. Call it again to go further back, up to 50 changes.",
    ...changes,
    input: z.object({}),
    output: z.object({ undone: z.string(), place: appLocationSchema.optional() }),
  }),
] as const;
