import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { readAllRuns } from './recovery.ts';

const checkSchema = z.object({
  name: z.string(),
  /** A `warning` limits what Tarmac can do; a `problem` breaks something that is set up. */
  state: z.enum(['ok', 'warning', 'problem']),
  found: z.string(),
  fix: z.string().optional(),
});

export type Check = z.infer<typeof checkSchema>;

export const doctorContracts = [
  defineContract({
    name: 'check_setup',
    summary:
      "Check Tarmac's config, vault, store, agents, workflows and schedules, and the programs that workflows need. Says how to fix each.",
    toolset: 'runs',
    effect: 'read',
    input: z.object({ read_all_runs: readAllRuns }),
    output: z.object({ checks: z.array(checkSchema) }),
  }),
] as const;
