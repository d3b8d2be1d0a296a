import { z } from 'zod';
import { pageInput, total } from '../../contracts/paging.ts';
import { defineTextContract, nonBlankText, projectInput } from './define-contract.ts';

export const CHANGE_TYPES = ['bugfix', 'enhancement', 'feature', 'breaking_change', 'deprecation', 'security'] as const;
export const CHANGE_SEVERITIES = ['critical', 'major', 'minor', 'patch'] as const;

export const versionNumber = () =>
  z
    .string()
    .max(100)
    .regex(/^\d+\.\d+\.\d+$/, 'must be three numbers, such as 1.0.0');

export const addChangelogEntry = defineTextContract({
  name: 'add_changelog_entry',
  summary: 'Record one change under a version in coderef/changelog/CHANGELOG.json, which is created if need be.',
  effect: 'write',
  input: () => ({
    ...projectInput(),
    version: versionNumber().describe('Such as 1.0.0'),
    change_type: z.enum(CHANGE_TYPES),
    severity: z.enum(CHANGE_SEVERITIES),
    title: nonBlankText('A few words'),
    description: nonBlankText('What changed'),
    files: z.array(nonBlankText('A path')).min(1).describe('The files that changed'),
    reason: nonBlankText('Why it changed'),
    impact: nonBlankText('What users will notice'),
    breaking: z.boolean().default(false).describe('Always true for a breaking_change'),
    migration: z.string().optional().describe('What users must do'),
    summary: z.string().optional().describe('Of the version, if this is its first change'),
    contributors: z.array(nonBlankText('A name')).optional(),
  }),
  output: () => ({ id: z.string(), version: z.string() }),
});

export const getChangelog = defineTextContract({
  name: 'get_changelog',
  summary: "Read a project's changelog, whole or filtered. Filters combine.",
  effect: 'read',
  input: () => ({
    ...projectInput(),
    version: versionNumber().optional(),
    change_type: z.enum(CHANGE_TYPES).optional(),
    breaking_only: z.boolean().default(false),
    ...pageInput,
  }),
  output: () => ({ current_version: z.string(), changes: z.array(z.looseObject({})), total }),
});

export const updateChangelog = defineTextContract({
  name: 'update_changelog',
  summary: 'List the commits and uncommitted files that the changelog does not cover yet, for add_changelog_entry.',
  effect: 'read',
  input: () => ({ ...projectInput(), version: versionNumber().describe('The version that the work belongs to') }),
  output: () => ({
    version: z.string(),
    commits: z.array(
      z.object({
        hash: z.string(),
        subject: z.string(),
        files: z.array(z.string()),
        change_type: z.enum(CHANGE_TYPES).nullable(),
      }),
    ),
    uncommitted: z.array(z.string()),
    next_step: z.string(),
  }),
});
