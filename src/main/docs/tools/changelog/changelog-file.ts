import { z } from 'zod';
import { TarmacError } from '../../../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../../../shared/issues.ts';
import { CHANGE_SEVERITIES, CHANGE_TYPES, versionNumber } from '../../../../shared/operations/docs/changelog.ts';
import { type JsonFile, readEditableJson } from '../../project/json-file.ts';
import type { ProjectDirectory } from '../../project/project-directory.ts';

export const CHANGELOG_PATH = 'coderef/changelog/CHANGELOG.json';

const changeSchema = z.looseObject({
  id: z.string(),
  type: z.enum(CHANGE_TYPES),
  severity: z.enum(CHANGE_SEVERITIES),
  title: z.string(),
  description: z.string(),
  files: z.array(z.string()).min(1),
  reason: z.string(),
  impact: z.string(),
  breaking: z.boolean(),
  migration: z.string().nullish(),
});

const entrySchema = z.looseObject({
  version: versionNumber(),
  date: z.string().max(100),
  summary: z.string(),
  contributors: z.array(z.string()).nullish(),
  changes: z.array(changeSchema),
});

export const changelogSchema = z.looseObject({
  $schema: z.string().optional(),
  project: z.string(),
  changelog_version: z.string(),
  current_version: versionNumber(),
  entries: z.array(entrySchema),
});

export type Changelog = z.infer<typeof changelogSchema>;
type ChangelogEntry = z.infer<typeof entrySchema>;

// Otherwise zod would collect every issue of a huge file, though only a few are shown.
const STOP_AT_FIRST_ISSUE = { ...plainMessages, abortEarly: true };

export function readChangelog(project: ProjectDirectory): JsonFile<Changelog> | undefined {
  const file = readEditableJson(project, project.matchCase(CHANGELOG_PATH));
  if (!file) return undefined;
  const { error } = changelogSchema.safeParse(file.value, STOP_AT_FIRST_ISSUE);
  if (error) throw new TarmacError('validation_failed', `${file.path}: ${describeIssues(error)}`);
  // Return the original, since zod's copy has its keys in another order.
  return file as JsonFile<Changelog>;
}

/** The changes of these entries in file order, each with its entry's version and date. */
export const listChanges = (entries: ChangelogEntry[]) =>
  entries.flatMap(({ version, date, changes }) => changes.map((change) => ({ ...change, version, date })));

/** Negative if `a` is the older version. */
export const compareVersions = new Intl.Collator('en', { numeric: true }).compare;
