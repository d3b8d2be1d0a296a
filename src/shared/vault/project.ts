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
export type Area = z.infer<typeof areaSchema>;
export type Goal = z.infer<typeof goalSchema>;
export type FileProblem = z.infer<typeof fileProblemSchema>;
