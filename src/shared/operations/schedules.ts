import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { pageInput, total } from '../contracts/paging.ts';

export const scheduleContracts = [
  defineContract({
    name: 'list_schedules',
    summary: 'List the workflows that run on a schedule, each with its next time. They fire only while the app is up.',
    toolset: 'runs',
    effect: 'read',
    input: z.object({ ...pageInput }),
    output: z.object({
      schedules: z.array(
        z.object({
          workflow: z.string(),
          file: z.string(),
          /** Missing, like `words` and `next`, if the file is invalid. */
          schedule: z.string().optional(),
          words: z.string().optional(),
          /** In the past if a time was missed, which is made up as soon as can be. */
          next: z.string().optional(),
          lastRun: z.object({ runId: z.string(), at: z.string() }).optional(),
          /** Why it cannot fire. */
          problem: z.string().optional(),
        }),
      ),
      total,
    }),
  }),
] as const;
