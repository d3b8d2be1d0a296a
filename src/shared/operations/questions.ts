import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { runViewSchema } from '../run/view.ts';
import { text } from '../vault/arguments.ts';

const LONGEST_DETAILS = 200_000;

export const requestApproval = defineContract({
  name: 'request_approval',
  summary:
    'Ask the user a yes-or-no question through Tarmac, which notifies them. Returns a paused run; wait on it with get_run. `completed` means yes, with their comment as the output of the node `approval`; `cancelled` means no. While it is `paused`, they have not answered.',
  toolset: 'runs',
  effect: 'write',
  input: z.object({
    message: text.describe('The question, in one sentence that says what a yes allows'),
    details: z
      .string()
      .max(LONGEST_DETAILS, `is over the limit of ${LONGEST_DETAILS} characters`)
      .optional()
      .describe('What they need to know to answer, in Markdown'),
  }),
  output: runViewSchema,
});
