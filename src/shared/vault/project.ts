import { z } from 'zod';
import { optionalText } from './action.ts';

export const PROJECT_FOLDERS = ['active', 'incubator', 'completed', 'descoped'] as const;
export const PROJECT_TYPES = ['standard', 'habit', 'coordination'] as const;
export type ProjectFolder = (typeof PROJECT_FOLDERS)[number];
export type ProjectType = (typeof PROJECT_TYPES)[number];

export const projectFolderSchema = z.enum(PROJECT_FOLDERS);

export const projectNameSchema = z.object({
  title: z.string(),
  folder: projectFolderSchema,
  area: z.string(),
  /** Without `.md`. This is what a `+` tag holds. */
  filename: z.string(),
});

/** The type and dates are as the file has them, which may be wrong: `audit_projects` tells. */
export const projectSchema = projectNameSchema.extend({
  type: z.string(),
  due: optionalText,
  completed: optionalText,
  started: optionalText,
  created: optionalText,
  last_reviewed: optionalText,
});

/** A project in the page's copy of the vault. */
export const mirroredProjectSchema = projectSchema.extend({
  path: z.string(),
  descoped: optionalText,
  repo: optionalText,
});

export const areaSchema = z.object({ name: z.string(), kebab: z.string() });

export const goalSchema = z.object({
  title: z.string(),
  area: z.string(),
  filename: z.string(),
  file_path: z.string(),
  started: z.string().optional(),
});

/** Why a person must look at a file. */
export const fileProblemSchema = z.enum(['sync_conflict', 'encoding', 'front_matter', 'too_large', 'unreadable']);

export type ProjectName = z.infer<typeof projectNameSchema>;
export type Project = z.infer<typeof projectSchema>;
export type MirroredProject = z.infer<typeof mirroredProjectSchema>;
export type Area = z.infer<typeof areaSchema>;
export type Goal = z.infer<typeof goalSchema>;
export type FileProblem = z.infer<typeof fileProblemSchema>;

type ProjectDate = 'started' | 'completed' | 'descoped';

export interface ProjectMove {
  from: readonly ProjectFolder[];
  to: ProjectFolder;
  /** The date that becomes today's. */
  sets?: ProjectDate;
  clears?: readonly ProjectDate[];
}

/** The ways in which a project goes from one folder to another. */
export const PROJECT_MOVES = {
  activate: { from: ['incubator'], to: 'active', sets: 'started' },
  reopen: { from: ['completed', 'descoped'], to: 'active', clears: ['completed', 'descoped'] },
  incubate: { from: ['active'], to: 'incubator', clears: ['started'] },
  complete: { from: ['active'], to: 'completed', sets: 'completed' },
  descope: { from: ['active', 'incubator'], to: 'descoped', sets: 'descoped', clears: ['started'] },
} as const satisfies Record<string, ProjectMove>;

export type ProjectMoveName = keyof typeof PROJECT_MOVES;

export function findProjectMove(from: ProjectFolder, to: ProjectFolder): ProjectMoveName | undefined {
  const fits = (move: ProjectMove) => move.to === to && move.from.includes(from);
  return (Object.keys(PROJECT_MOVES) as ProjectMoveName[]).find((name) => fits(PROJECT_MOVES[name]));
}

/** The dates that a move changes. Null removes one. */
export function datesAfterMove(name: ProjectMoveName, today: string): Partial<Record<ProjectDate, string | null>> {
  const { sets, clears = [] }: ProjectMove = PROJECT_MOVES[name];
  return { ...Object.fromEntries(clears.map((key) => [key, null])), ...(sets && { [sets]: today }) };
}
