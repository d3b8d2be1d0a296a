import { z } from 'zod';
import { TarmacError } from '../../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../../shared/issues.ts';
import { CHANGE_SEVERITIES, CHANGE_TYPES, versionNumber } from '../../../shared/operations/docs/changelog.ts';
import { type JsonFile, readRecord } from '../json-file.ts';
import type { Project } from '../project.ts';

export const CHANGELOG = 'coderef/changelog/CHANGELOG.json';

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
type Entry = z.infer<typeof entrySchema>;

// Or zod would list every fault of a huge file, of which a few are shown.
const UNTIL_FIRST_FAULT = { ...plainMessages, abortEarly: true };

export function readChangelog(project: Project): JsonFile<Changelog> | undefined {
  const file = readRecord(project, project.spelled(CHANGELOG));
  if (!file) return undefined;
  const { error } = changelogSchema.safeParse(file.value, UNTIL_FIRST_FAULT);
  if (error) throw new TarmacError('validation_failed', `${file.path}: ${describeIssues(error)}`);
  // zod's copy would have its keys in another order.
  return file as JsonFile<Changelog>;
}

/** The changes of some entries in file order, each with its version and date. */
export const changesOf = (entries: Entry[]) =>
  entries.flatMap(({ version, date, changes }) => changes.map((change) => ({ ...change, version, date })));

/** Below zero if `a` is the lower. */
export const compareVersions = new Intl.Collator('en', { numeric: true }).compare;
