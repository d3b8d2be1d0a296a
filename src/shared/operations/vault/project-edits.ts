import { z } from 'zod';
import { defineContract } from '../../contracts/contract.ts';
import { day, projectTitle } from '../../vault/arguments.ts';
import { STEP_INPUTS } from '../../vault/step-inputs.ts';
import { adds, changes, errorText } from './common.ts';

const byTitle = z.object({ title: projectTitle });
const { area, type: projectType } = STEP_INPUTS.create_project.shape;

const placed = z.object({ title: z.string(), path: z.string() });
const moved = placed.extend({ from: z.string(), date: z.string() });

export const projectEditContracts = [
  defineContract({
    name: 'create_project',
    catchesMisnamed: true,
    summary:
      'Create a project, an outcome that takes more than one action, from a template. Its filename, made from the title, is what actions are tagged with.',
    ...adds,
    input: STEP_INPUTS.create_project.omit({ from: true }),
    output: placed.extend({ filename: z.string() }),
    text: ({ title, path }) => `✓ Successfully created project '${title}' at ${path}`,
    errorText,
  }),

  defineContract({
    name: 'complete_project',
    summary: 'Mark an active project as finished. Fails, listing them, while any open action is tagged with it.',
    ...changes,
    input: byTitle,
    output: moved,
    text: ({ title, from, path, date }) =>
      `✓ Successfully completed project '${title}'\n  Moved from: ${from}\n  Moved to: ${path}\n  Completed: ${date}`,
    errorText: (failure) => `✗ ${failure.code === 'blocked' ? failure.message : errorText(failure)}`,
  }),

  defineContract({
    name: 'activate_project',
    summary: 'Start a project that is in the incubator. For a completed or descoped one, use reopen_project.',
    ...changes,
    input: byTitle,
    output: moved,
    text: ({ title, date }) => `✓ Successfully activated project '${title}' (added started date: ${date})`,
    errorText,
  }),

  defineContract({
    name: 'move_project_to_incubator',
    summary: 'Put an active project on hold, to be started again some day. It must have no open actions.',
    ...changes,
    input: byTitle,
    output: moved,
    text: ({ title }) => `✓ Successfully moved project '${title}' to incubator (removed started date)`,
    errorText,
  }),

  defineContract({
    name: 'descope_project',
    summary:
      'Drop an active or incubator project without finishing it; its file is kept. It must have no open actions.',
    ...changes,
    input: byTitle,
    output: moved,
    text: ({ title, date }) => `✓ Successfully descoped project '${title}' (added descoped date: ${date})`,
    errorText,
  }),

  defineContract({
    name: 'reopen_project',
    summary: 'Make a completed or descoped project active again.',
    ...changes,
    input: byTitle,
    output: z.object({ path: z.string() }),
  }),

  defineContract({
    name: 'update_project_due_date',
    catchesMisnamed: true,
    summary: "Set or remove a project's deadline.",
    ...changes,
    input: byTitle.extend({ due_date: day.nullish().describe('Leave out, or pass null, to remove the deadline') }),
    output: placed.extend({ due: z.string().nullable() }),
    text: ({ title, due }) =>
      due
        ? `✓ Successfully updated due date for '${title}' to ${due}`
        : `✓ Successfully removed due date from '${title}'`,
    errorText,
  }),

  defineContract({
    name: 'update_project_area',
    summary: "Move a project to another area of focus. Its file moves to that area's folder.",
    ...changes,
    input: byTitle.extend({ new_area: area }),
    output: placed.extend({ area: z.string() }),
    text: ({ title, area }) => `✓ Successfully updated area for '${title}' to ${area}`,
    errorText,
  }),

  defineContract({
    name: 'update_project_type',
    summary: "Change a project's type. Its notes stay as they are.",
    ...changes,
    input: byTitle.extend({ project_type: projectType }),
    output: placed.extend({ type: z.string() }),
    text: ({ title, type }) => `✓ Successfully updated type for '${title}' to ${type}`,
    errorText,
  }),

  defineContract({
    name: 'update_project_repo',
    summary: "Set or remove the folder in which a project's actions are handed off: the `repo` of its front matter.",
    ...changes,
    input: byTitle.extend({ repo: STEP_INPUTS.update_project.shape.repo }),
    output: z.object({ path: z.string() }),
  }),

  defineContract({
    name: 'update_review_dates',
    catchesMisnamed: true,
    summary: 'Record that projects or action lists were reviewed today. With no filter it marks all of them.',
    ...changes,
    input: STEP_INPUTS.review,
    output: z.object({
      count: z.number(),
      date: z.string(),
      skipped: z.array(z.object({ file: z.string(), reason: z.string() })),
    }),
    text: ({ count, date, skipped }) =>
      [
        `✓ Successfully updated review dates for ${count} ${count === 1 ? 'item' : 'items'} to ${date}`,
        ...skipped.map(({ file, reason }) => `Skipped ${file}: ${reason}`),
      ].join('\n'),
    errorText,
  }),
] as const;
