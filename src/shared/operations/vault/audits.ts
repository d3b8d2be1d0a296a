import { z } from 'zod';
import { defineContract } from '../../contracts/contract.ts';
import { pageInput, total } from '../../contracts/paging.ts';
import { fileProblemSchema, projectNameSchema } from '../../vault/project.ts';
import { reads } from './common.ts';

const issue = z.object({
  file: z.string(),
  missing_fields: z.array(z.string()),
  problem: fileProblemSchema.optional(),
});
const invalidField = z.object({ field: z.string(), value: z.string(), reason: z.string() });
const strayAction = z.object({ id: z.string(), action_text: z.string(), file: z.string(), line: z.string() });

const threshold = z.object({
  days_threshold: z.int().default(7).describe('Last reviewed at least this many days ago'),
  ...pageInput,
});
const reviewAge = { last_reviewed: z.string().nullable(), days_since_review: z.number().nullable() };

export const auditContracts = [
  defineContract({
    name: 'audit_projects',
    invalidatedBy: ['vault'],
    summary: 'Find project files with missing or invalid front matter, sync conflicts or unreadable content.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({ issues: z.array(issue.extend({ invalid_fields: z.array(invalidField) })), total }),
  }),

  defineContract({
    name: 'audit_action_files',
    summary: 'Find action lists with missing front matter, sync conflicts or unreadable content.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({ issues: z.array(issue), total }),
  }),

  defineContract({
    name: 'audit_orphan_projects',
    summary:
      'Find stalled projects: active or incubator ones with no open action, leaving out habit and coordination types.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({ orphan_projects: z.array(projectNameSchema), total }),
  }),

  defineContract({
    name: 'audit_orphan_actions',
    invalidatedBy: ['vault'],
    summary: 'Find open actions tagged with a project or a context that does not exist.',
    ...reads,
    input: z.object({ ...pageInput }),
    output: z.object({
      orphan_actions: z.array(strayAction.extend({ project_tag: z.string() })),
      invalid_contexts: z.array(strayAction.extend({ context: z.string() })),
      total,
    }),
  }),

  defineContract({
    name: 'list_projects_needing_review',
    summary:
      'List the active and incubator projects that are due for review, stalest first. Mark them with update_review_dates.',
    ...reads,
    input: threshold,
    output: z.object({ projects_needing_review: z.array(projectNameSchema.extend(reviewAge)), total }),
  }),

  defineContract({
    name: 'list_actions_needing_review',
    summary: 'List the action lists that are due for review, stalest first. Mark them with update_review_dates.',
    ...reads,
    input: threshold,
    output: z.object({ actions_needing_review: z.array(z.object({ file: z.string(), ...reviewAge })), total }),
  }),
] as const;
