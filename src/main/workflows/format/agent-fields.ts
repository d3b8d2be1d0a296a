// The fields that say which agent answers, and how.
import { z } from 'zod';

const name = z.string().regex(/\S/, 'must not be blank');

/** On a workflow or a group, these are the defaults of its nodes. */
export const agentDefaultsSchema = z.object({
  provider: name.optional().describe('The name of an agent'),
  model: name.optional(),
});

export const agentFieldsSchema = agentDefaultsSchema.extend({
  systemPrompt: z.string().optional(),
});

/** Those that only a workflow has. */
export const workflowAgentFieldsSchema = agentDefaultsSchema.extend({
  container: z.object({ enabled: z.boolean().optional() }).optional(),
});

export type AgentDefaults = z.infer<typeof agentDefaultsSchema>;
