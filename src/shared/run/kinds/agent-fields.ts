// The fields that say which agent answers, and how.
import { z } from 'zod';
import type { AGENT_DEFAULTS, OWN_AGENT_FIELDS } from './descriptors.ts';

const name = z.string().regex(/\S/, 'must not be blank');
const names = z.array(name);
/** What only the agent that takes it can judge. */
const vendorObject = z.record(z.string(), z.unknown());

const effortSchema = z.enum(['minimal', 'low', 'medium', 'high', 'xhigh', 'max', 'ultra']);

const thinkingType = z.enum(['adaptive', 'enabled', 'disabled']);

/** On a workflow or a group, these are the defaults of its nodes. */
export const agentDefaultsSchema = z.object({
  provider: name.optional().describe('The name of an agent'),
  model: name.optional(),
  effort: effortSchema.optional(),
  modelReasoningEffort: effortSchema.optional().describe('The former name of `effort`'),
  thinking: z
    .union(
      [thinkingType, z.looseObject({ type: thinkingType, budgetTokens: z.int().positive().optional() })],
      'must be adaptive, enabled or disabled, or {type: one of those, budgetTokens}',
    )
    .optional(),
  fallbackModel: name.optional(),
  betas: names.optional(),
  webSearchMode: z.enum(['disabled', 'cached', 'live']).optional(),
  sandbox: vendorObject
    .refine(({ enabled = true }) => typeof enabled === 'boolean', { error: 'must be true or false', path: ['enabled'] })
    .optional()
    .describe("Claude's sandbox settings. With another agent, the run needs --allow-unenforced"),
  container: z
    .object({ enabled: z.boolean().optional(), write_back: z.enum(['approve', 'auto']).optional() })
    .optional()
    .describe('Tarmac has no containers: if this is enabled, the run needs --allow-unenforced'),
} satisfies Record<(typeof AGENT_DEFAULTS)[number], z.ZodType>);

export const agentFieldsSchema = agentDefaultsSchema.extend({
  systemPrompt: z.string().optional(),
  allowed_tools: names.optional().describe('The only built-in tools that the agent may use; [] allows none'),
  denied_tools: names.optional().describe('Tools that it may not use, those of MCP servers too'),
  mcp: z
    .union(
      [name, z.strictObject({ path: name, optional: z.boolean().optional() })],
      'must be a path, or {path, optional}',
    )
    .optional()
    .describe('A JSON file of MCP servers for this node'),
  maxBudgetUsd: z.number().positive().optional(),
  settingSources: z.array(z.enum(['user', 'project', 'local'])).optional(),
  skills: names.optional(),
  agents: z.record(z.string(), vendorObject).optional().describe('Subagents, by name'),
  hooks: vendorObject.optional().describe('No agent can be given these, so they are warned of'),
  pi: vendorObject.optional(),
} satisfies Record<(typeof OWN_AGENT_FIELDS)[number], z.ZodType>);

/** Those that only a workflow has. */
export const workflowAgentFieldsSchema = agentDefaultsSchema.extend({
  requires: names.optional().describe("Has no effect: agents act with the user's own logins"),
});

export type AgentDefaults = z.infer<typeof agentDefaultsSchema>;
export type AgentFields = z.infer<typeof agentFieldsSchema>;
