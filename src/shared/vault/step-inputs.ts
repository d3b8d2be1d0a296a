// The steps that every edit of the vault is made of. Each tool that writes is one or more of them.
import { z } from 'zod';
import { actionId, areaFilter, day, listOf, name, optionalName, text } from './arguments.ts';
import { changedFieldArguments, newFieldArguments } from './fields.ts';
import { PROJECT_TYPES, projectFolderSchema } from './project.ts';

const PROJECT = "The project's filename without .md, from list_projects";

const actionText = text.describe('The action itself, without tags or dates');
const area = name.describe('A name from list_areas');
const projectType = z
  .enum(PROJECT_TYPES)
  .describe('standard has a finish line, habit is a routine, coordination ties other projects together');

/** `path` tells apart two projects with one filename. */
const whichProject = { filename: name, path: text.optional() };

/** What each kind of step takes. The tools' own arguments are picked from these. */
export const STEP_INPUTS = {
  capture: z.object({
    text: text.describe(
      'May hold @context, +project, and fields such as due:DAY, defer:DAY, pri:high or rec:2w. A DAY is today, tomorrow, a weekday, 3d, 2w or YYYY-MM-DD',
    ),
  }),
  add: z.object({
    text: actionText,
    context: name.describe('An existing list, such as @phone'),
    project: optionalName.describe(PROJECT),
    ...newFieldArguments,
    action_date: day.optional().describe('The day it came up; by default today'),
  }),
  update: z.object({
    id: actionId,
    text: actionText.optional(),
    context: name.optional().describe('Moves it to this list: a context, @waiting, @deferred or @incubating'),
    project: name.nullish().describe(`${PROJECT}; null removes it`),
    ...changedFieldArguments,
    date: day.optional(),
    /** Removes the tag of this project, whichever of the action's tags that is. */
    leave_project: name.optional(),
  }),
  complete: z.object({ id: actionId, completion_date: day.optional().describe('By default today') }),
  delete: z.object({ id: actionId }),
  reopen: z.object({ id: name.describe('An `id` from list_completed_actions') }),
  sweep: z.looseObject({}),
  create_project: z.object({
    title: name.describe('The outcome, such as "Renovate the kitchen"'),
    area,
    type: projectType,
    folder: z.enum(['active', 'incubator']).describe('active to start now, incubator for some day'),
    due: day.optional().describe('A hard deadline'),
    /** The action that becomes the project. Its notes become the project's. */
    from: actionId.optional(),
  }),
  update_project: z.object({
    ...whichProject,
    area: area.optional(),
    type: projectType.optional(),
    due: day.nullish(),
    repo: z
      .string()
      .trim()
      .regex(/^\P{Cc}*$/u, 'must be one line')
      .nullish()
      .describe("An absolute path, one that starts with ~, or one from the vault's root. Leave out to remove it"),
    last_reviewed: day.optional(),
  }),
  move_project: z.object({ ...whichProject, folder: projectFolderSchema }),
  /** Marks projects or lists as reviewed today, and reports those that cannot be written. */
  review: z.object({
    target_type: z.enum(['projects', 'actions', 'all']).default('projects').describe('actions means the action lists'),
    filter_folder: z.enum(['active', 'incubator', 'all']).default('all').describe('Narrows projects only'),
    filter_area: areaFilter,
    filter_names: listOf(name).optional().describe('Only these project titles or list names, such as @phone'),
  }),
  /** The same for the app's review, which must not go on if a list cannot be written. */
  review_lists: z.object({ names: listOf(name).min(1) }),
};

export const requiredProject = name.describe(PROJECT);

export type StepKind = keyof typeof STEP_INPUTS;
export type StepInput<Kind extends StepKind> = z.output<(typeof STEP_INPUTS)[Kind]>;
export type Step<Kind extends StepKind = StepKind> = { [Each in Kind]: { do: Each } & StepInput<Each> }[Kind];

const [first = z.object({}), ...others] = Object.entries<z.ZodObject>(STEP_INPUTS).map(([kind, input]) =>
  input.extend({ do: z.literal(kind) }),
);

// `Object.entries` forgets which input belongs to which kind.
export const stepSchema = z.discriminatedUnion('do', [first, ...others]) as z.ZodType as z.ZodType<Step, Step>;
