import { z } from 'zod';
import { defineContract } from '../../contracts/contract.ts';
import { pageInput, pageNote, total } from '../../contracts/paging.ts';
import { actionSchema } from '../../vault/action.ts';
import { areaFilter, day, projectTitle, text } from '../../vault/arguments.ts';
import { areaSchema, goalSchema, projectNameSchema, projectSchema } from '../../vault/project.ts';
import { needsOwnAction } from '../../vault/rules.ts';
import { errorText, reads } from './common.ts';

const activeProjectSchema = z.object({
  title: z.string(),
  type: z.string(),
  due: z.string().nullable(),
  /** Null where `due` is not a date. */
  days_left: z.number().nullable(),
});

function describeActive({ title, type, due, days_left: days }: z.infer<typeof activeProjectSchema>): string {
  const kind = needsOwnAction({ type }) ? '' : ` [${type}]`;
  const left = days === null ? '' : ` - ${days > 0 ? `${days}d` : days === 0 ? 'TODAY!' : `OVERDUE ${-days}d`}`;
  return `  • ${title}${kind}${due === null ? '' : ` (${due}${left})`}`;
}

export const COMPLETED_PRESETS = [
  'last_week',
  'last_month',
  'week_to_date',
  'month_to_date',
  'quarter_to_date',
  'year_to_date',
] as const;

export const projectQueryContracts = [
  defineContract({
    name: 'list_active_projects',
    summary:
      'A short, readable overview of the active projects by area, with days left. For filenames or filters, use list_projects.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({
      has_folder: z.boolean(),
      areas: z.array(z.object({ name: z.string(), projects: z.array(activeProjectSchema) })),
      total,
    }),
    text({ has_folder, areas, total }) {
      if (total === 0) return has_folder ? 'No active projects found' : 'No active projects directory found';
      const sections = areas.map(({ name, projects }) => [`${name}:`, ...projects.map(describeActive)].join('\n'));
      const shown = areas.flatMap(({ projects }) => projects).length;
      return ['Active Projects by Area:', ...sections, ...pageNote(shown, total)].join('\n\n');
    },
    errorText,
  }),

  defineContract({
    name: 'list_projects',
    summary:
      'List projects with their dates and filenames, grouped and filtered. Also answers what was completed in a period.',
    ...reads,
    input: z.object({
      folder: z
        .enum(['active', 'incubator', 'completed', 'descoped', 'all'])
        .optional()
        .describe('By default active, or completed with a completion filter. all leaves out descoped'),
      group_by: z.enum(['area', 'due_date', 'flat']).default('area'),
      filter_area: areaFilter,
      filter_has_due: z.boolean().optional().describe('Only projects with a deadline, or only those without'),
      completed_date_preset: z
        .enum(COMPLETED_PRESETS)
        .optional()
        .describe('Completed in this period; weeks start on Sunday'),
      filter_completed_start: day.optional().describe('Completed on or after'),
      filter_completed_end: day.optional().describe('Completed on or before'),
      ...pageInput,
    }),
    output: z.object({
      groups: z.array(z.object({ group_name: z.string(), projects: z.array(projectSchema) })),
      total,
    }),
  }),

  defineContract({
    name: 'get_project',
    summary: 'Read one project in full: its front matter, its notes and its open actions.',
    ...reads,
    input: z.object({ title: projectTitle }),
    output: projectNameSchema.extend({
      path: z.string(),
      fields: z.record(z.string(), z.string()),
      body: z.string(),
      actions: z.array(actionSchema),
    }),
  }),

  defineContract({
    name: 'search_projects',
    summary: 'Find projects whose title or notes contain some text.',
    ...reads,
    input: z.object({
      query: text.describe('Literal text; case is ignored'),
      folder: z.enum(['active', 'incubator', 'completed', 'all']).default('all').describe('all includes descoped'),
      filter_area: areaFilter,
      ...pageInput,
    }),
    output: z.object({
      matches: z.array(projectNameSchema.extend({ match_location: z.enum(['title', 'content']), snippet: z.string() })),
      total,
    }),
  }),

  defineContract({
    name: 'list_areas',
    summary: 'List the areas of focus that a project can belong to.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({ areas: z.array(areaSchema), total }),
  }),

  defineContract({
    name: 'list_goals',
    summary: 'List the goals, the longer-term aims above projects, both active and in the incubator.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({ active: z.array(goalSchema), incubator: z.array(goalSchema), total }),
  }),
] as const;
