// What the app's screens need of the vault: a copy that is cheap to keep up to date, and edits that undo as one.
import { z } from 'zod';
import { defineContract } from '../../contracts/contract.ts';
import { actionSchema } from '../../vault/action.ts';
import { areaSchema, fileProblemSchema, projectFolderSchema, projectSchema } from '../../vault/project.ts';
import { addAction, placeSchema, updateAction } from './action-edits.ts';
import { actionId, changes, day, listOf, name, reads, text } from './parts.ts';
import { createProject } from './project-edits.ts';

/** A part of the vault. Its `items` are left out if the caller has this version. */
const part = <Item extends z.ZodType>(item: Item) => z.object({ version: z.string(), items: z.array(item).optional() });

export const mirrorVault = defineContract({
  name: 'mirror_vault',
  summary:
    'Every open action, project and goal, in parts. A part that the caller already has is sent without its items.',
  ...reads,
  access: 'person',
  input: z.object({ known: listOf(name).default([]).describe('The `version` of each part from the last call') }),
  output: z.object({
    root: z.string(),
    /** The folder that an action's `file_path` starts from. */
    listsFolder: z.string(),
    /** A part for each list, and the inbox. `projects` is given for an action with several project tags. */
    lists: z.array(part(actionSchema.extend({ projects: z.array(z.string()).optional() }))),
    /** A part for each area of each folder. */
    shelves: z.array(
      part(projectSchema.extend({ path: z.string(), descoped: z.string().nullable(), repo: z.string().nullable() })),
    ),
    goals: z.array(z.object({ title: z.string(), area: z.string(), path: z.string(), active: z.boolean() })),
    contexts: z.array(z.string()),
    areas: z.array(areaSchema),
    /** After how many days a project is due for review. */
    reviewDays: z.number(),
    problems: z.array(z.object({ file: z.string(), problem: fileProblemSchema, line: z.number().optional() })),
  }),
});

export const getNotes = defineContract({
  name: 'get_notes',
  invalidatedBy: ['vault'],
  summary: "A project's notes. Unlike get_project, it reads only that one file.",
  ...reads,
  access: 'person',
  input: z.object({ filename: name }),
  output: z.object({ body: z.string() }),
});

const { area, type, folder } = createProject.input.shape;
const doing = <const Verb extends string>(verb: Verb) => ({ do: z.literal(verb) });

const stepSchema = z.discriminatedUnion('do', [
  z.object({ ...doing('capture'), text }),
  addAction.input.extend(doing('add')),
  updateAction.input.extend({ ...doing('update'), date: day.optional() }),
  z.object({ ...doing('complete'), id: actionId }),
  z.object({ ...doing('delete'), id: actionId }),
  z.object({ ...doing('reopen'), id: name }),
  /** With `from`, that action becomes the project, and its notes the project's. */
  z.object({
    ...doing('create_project'),
    title: name,
    area,
    type,
    folder,
    due: day.optional(),
    from: actionId.optional(),
  }),
  z.object({
    ...doing('update_project'),
    filename: name,
    area: area.optional(),
    type: type.optional(),
    due: day.nullish(),
    last_reviewed: day.optional(),
  }),
  z.object({ ...doing('move_project'), filename: name, folder: projectFolderSchema }),
  z.object({ ...doing('review_lists'), names: listOf(name).min(1) }),
]);

export type Step = z.infer<typeof stepSchema>;

export const editVault = defineContract({
  name: 'edit_vault',
  summary:
    'Make several changes, each to another action or project. All land or none does, and one undo reverses them.',
  ...changes,
  access: 'person',
  input: z.object({
    steps: listOf(stepSchema).min(1),
    description: text.describe('What undo will call it'),
    place: placeSchema.optional().describe('Where in the app it was made, which undo gives back'),
  }),
  /** The filename of the project that was created, if one was. */
  output: z.object({ created: z.string().optional() }),
});

export const redo = defineContract({
  name: 'redo',
  summary: 'Make again the change that this client last undid, unless it has made another since.',
  ...changes,
  access: 'person',
  input: z.object({}),
  output: z.object({ redone: z.string(), place: placeSchema.optional() }),
});

export const screenContracts = [mirrorVault, getNotes, editVault, redo] as const;
