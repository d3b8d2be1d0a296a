// What a run keeps of its agents: what they cost, and what they were allowed to do.
import { z } from 'zod';
import type { RunEvent } from './events.ts';
import type { AgentStep, Approval } from './view.ts';

export const permissionLevelSchema = z.enum(['ask', 'edit', 'all']);
export const rememberSchema = z.enum(['run', 'repository']);
export const rememberedAnswerSchema = z.object({ rule: z.string(), decision: z.enum(['approve', 'reject']) });

/** What the config's `repositories` says of agents. */
export const repositoryPermissionsSchema = z.object({
  permissions: permissionLevelSchema.default('edit'),
  answers: z.array(rememberedAnswerSchema).default([]),
});

export type PermissionLevel = z.infer<typeof permissionLevelSchema>;
export type Remember = z.infer<typeof rememberSchema>;
export type RememberedAnswer = z.infer<typeof rememberedAnswerSchema>;
export type Usage = NonNullable<AgentStep['usage']>;
export type PermissionQuestion = Pick<Approval, 'rule'>;

/** An agent reports a session's running total, so the next turn's cost is counted from here. */
interface SessionCost {
  id: string;
  costUsd: number;
}

export interface AgentProgress extends AgentStep {
  sessionCost?: SessionCost;
}

export interface AutomaticAnswer {
  allowed: boolean;
  /** The node's tool lists, the run's level, or an answer remembered for the run or the repository. */
  by: 'tools' | 'level' | Remember;
}

export interface AgentEventData {
  /** What one turn spent. */
  usage_reported: Usage & { session?: SessionCost };
  permission_settled: AutomaticAnswer & { title: string };
}

const addAmounts = (sum: number | undefined, more: number | undefined): number | undefined =>
  more === undefined ? sum : roundCost((sum ?? 0) + more);

/** Sums and differences of decimal fractions leave digits that nobody spent. */
export const roundCost = (usd: number): number => Number(usd.toFixed(9));

export function applyAgentEvent(node: AgentProgress, event: RunEvent): void {
  if (event.type === 'usage_reported') {
    const { tokens, costUsd, session = node.sessionCost } = event.data;
    node.usage = { tokens: addAmounts(node.usage?.tokens, tokens), costUsd: addAmounts(node.usage?.costUsd, costUsd) };
    node.sessionCost = session;
  } else if (event.type === 'permission_settled') {
    const { allowed = 0, refused = 0 } = node.unasked ?? {};
    node.unasked = event.data.allowed ? { allowed: allowed + 1, refused } : { allowed, refused: refused + 1 };
  }
}

export const pickAgentStep = ({ usage, unasked }: AgentProgress): AgentStep => ({ usage, unasked });

const REASONS: Record<AutomaticAnswer['by'], string> = {
  tools: "by the node's tool lists",
  level: "by the run's permission level",
  run: 'as remembered for this run',
  repository: 'as remembered for this repository',
};

export const describeAutomaticAnswer = ({ allowed, by, title }: AgentEventData['permission_settled']): string =>
  `${allowed ? 'Allowed' : 'Refused'} ${REASONS[by]}: ${title}`;

/** The tools that the permission level `edit` lets an agent call unasked. */
export const listReadOnlyTools = (contracts: readonly { name: string; effect: string }[]): Set<string> =>
  new Set(contracts.filter(({ effect }) => effect === 'read').map(({ name }) => name));
