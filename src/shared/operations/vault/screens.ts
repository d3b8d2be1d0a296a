// What the app's screens need of the vault: a copy that is cheap to keep up to date, and edits that undo as one.
import { z } from 'zod';
import { defineContract } from '../../contracts/contract.ts';
import { mirroredActionSchema } from '../../vault/action.ts';
import { listOf, name, text } from '../../vault/arguments.ts';
import { listRefSchema } from '../../vault/lists.ts';
import { areaSchema, fileProblemSchema, mirroredProjectSchema } from '../../vault/project.ts';
import { stepSchema } from '../../vault/step-inputs.ts';
import { appLocationSchema } from './action-edits.ts';
import { changes, reads } from './common.ts';

/** A part of the vault. Its `items` are left out if the caller has this version. */
const part = <Item extends z.ZodType>(item: Item) => z.object({ version: z.string(), items: z.array(item).optional() });

export const screenContracts = [
  defineContract({
    name: 'mirror_vault',
    internal: true,
    invalidatedBy: ['vault'],
    summary:
      'Every open action, project and goal, in parts. A part that the caller already has is sent without its items.',
    ...reads,
    access: 'person',
    input: z.object({ known: listOf(name).default([]).describe('The `version` of each part from the last call') }),
    output: z.object({
      root: z.string(),
      /** The folder that an action's `file_path` starts from. */
      listsFolder: z.string(),
      /** In action order, the inbox last. */
      listRefs: z.array(listRefSchema),
      /** The actions, in a part for each list that exists. */
      lists: z.array(part(mirroredActionSchema)),
      /** The projects, in a part for each area of each folder. */
      shelves: z.array(part(mirroredProjectSchema)),
      goals: z.array(z.object({ title: z.string(), area: z.string(), path: z.string(), active: z.boolean() })),
      contexts: z.array(z.string()),
      areas: z.array(areaSchema),
      /** After how many days a project is due for review. */
      reviewDays: z.number(),
      problems: z.array(z.object({ file: z.string(), problem: fileProblemSchema, line: z.number().optional() })),
    }),
  }),

  defineContract({
    name: 'get_notes',
    internal: true,
    invalidatedBy: ['vault'],
    summary: "A project's notes. Unlike get_project, it reads only that one file.",
    ...reads,
    access: 'person',
    input: z.object({ filename: name }),
    output: z.object({ body: z.string() }),
  }),

  defineContract({
    name: 'edit_vault',
    internal: true,
    summary:
      'Make several changes, each to another action or project. All land or none does, and one undo reverses them.',
    ...changes,
    access: 'person',
    input: z.object({
      steps: listOf(stepSchema).min(1),
      description: text.describe('What undo will call it'),
      place: appLocationSchema.optional().describe('Where in the app it was made, which undo gives back'),
    }),
    /** The filename of the project that was created, if one was. */
    output: z.object({ created: z.string().optional() }),
  }),

  defineContract({
    name: 'redo',
    internal: true,
    summary: 'Make again the change that this client last undid, unless it has made another since.',
    ...changes,
    access: 'person',
    input: z.object({}),
    output: z.object({ redone: z.string(), place: appLocationSchema.optional() }),
  }),
] as const;
