import { z } from 'zod';
import { TarmacError } from '../../../shared/errors.ts';
import { describeIssues, plainMessages } from '../../../shared/issues.ts';
import { CHANGE_SEVERITIES, CHANGE_TYPES, versionNumber } from '../../../shared/operations/docs/changelog.ts';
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
  date: z.string(),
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
export type Entry = z.infer<typeof entrySchema>;

export function readChangelog(project: Project): Changelog | undefined {
  const stored = project.readJson(CHANGELOG);
  if (stored === undefined) return undefined;
  const { error } = changelogSchema.safeParse(stored, plainMessages);
  if (error) throw new TarmacError('validation_failed', `${CHANGELOG}: ${describeIssues(error)}`);
  // zod's copy would have its keys in another order.
  return stored as Changelog;
}

/** The changes of some entries in file order, each with its version and date. */
export const changesOf = (entries: Entry[]) =>
  entries.flatMap(({ version, date, changes }) => changes.map((change) => ({ ...change, version, date })));

/** Below zero if `a` is the lower. The numbers may be of any length. */
export const compareVersions = (a: string, b: string): number => {
  const padded = (version: string, width: number) => version.replace(/\d+/g, (digits) => digits.padStart(width, '0'));
  const width = Math.max(a.length, b.length);
  const [first, second] = [padded(a, width), padded(b, width)];
  return first === second ? 0 : first < second ? -1 : 1;
};
