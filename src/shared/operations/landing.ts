import { z } from 'zod';
import { nodeStateSchema } from '../run/view.ts';
import { defineContract } from './contract.ts';
import { runId } from './runs.ts';

export const getEvidence = defineContract({
  name: 'get_evidence',
  summary: 'What a person should read before answering an approval, whole.',
  toolset: 'runs',
  effect: 'read',
  access: 'person',
  input: z.object({ run_id: runId, node_id: z.string() }),
  output: z.object({
    /** Markdown: what agents upstream answered, their reworks, and the run's Markdown artifacts. */
    plan: z.array(z.object({ title: z.string(), text: z.string() })),
    /** The bash and script nodes upstream. */
    checks: z.array(
      z.object({ nodeId: z.string(), state: nodeStateSchema, output: z.string(), error: z.string().optional() }),
    ),
    /** The nodes that wait for this answer, in file order. */
    next: z.array(z.string()),
  }),
});

export const landingContracts = [getEvidence] as const;
