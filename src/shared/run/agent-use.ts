// What a run keeps of its agents: what they cost, and what they were allowed to do.
import { z } from 'zod';
import type { RunEvent } from './events.ts';

export const permissionLevelSchema = z.enum(['ask', 'edit', 'all']);
export const rememberSchema = z.enum(['run', 'repository']);

/** What is missing is unknown, not zero. */
const usageSchema = z.object({ tokens: z.number().optional(), costUsd: z.number().optional() });

export const agentStepSchema = z.object({ usage: usageSchema.optional() });

export const permissionQuestionSchema = z.object({
  /** Of a permission: what a remembered answer would cover. Without it, the answer cannot be remembered. */
  rule: z.string().optional(),
});

export type PermissionLevel = z.infer<typeof permissionLevelSchema>;
export type Remember = z.infer<typeof rememberSchema>;
export type Usage = z.infer<typeof usageSchema>;
export type AgentProgress = z.infer<typeof agentStepSchema>;
export type PermissionQuestion = z.infer<typeof permissionQuestionSchema>;

export interface AgentEventData {
  usage_reported: Usage;
}

export function applyAgentEvent(node: AgentProgress, event: RunEvent): void {
  if (event.type === 'usage_reported') node.usage = event.data;
}

export const agentStepOf = ({ usage }: AgentProgress): AgentProgress => ({ usage });
