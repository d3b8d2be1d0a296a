import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { runViewSchema } from '../run/view.ts';
import { text } from '../vault/arguments.ts';

const MAX_DETAILS_LENGTH = 200_000;

export const questionContracts = [
  defineContract({
    name: 'request_approval',
    summary:
      'Ask the user a yes-or-no question through Tarmac, which notifies them. Returns a paused run; wait on it with get_run. `completed` means yes, with their comment as the output of the node `approval`; `cancelled` means no. While it is `paused`, they have not answered.',
    toolset: 'runs',
    effect: 'write',
    input: z.object({
      message: text.describe('The question, in one sentence that says what a yes allows'),
      details: z
        .string()
        .max(MAX_DETAILS_LENGTH, `is over the limit of ${MAX_DETAILS_LENGTH} characters`)
        .optional()
        .describe('What they need to know to answer, in Markdown'),
    }),
    output: runViewSchema,
  }),
] as const;
