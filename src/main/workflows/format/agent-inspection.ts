// Whether the agents that a workflow names are there, and can do what it asks of them.
import { messageOf } from '../../../shared/errors.ts';
import type { AgentDefaults } from './agent-fields.ts';
import { chooseAgent } from './models.ts';
import type { DagNode, WorkflowBase } from './schema.ts';
import type { WorkflowSettings } from './settings.ts';

export interface AgentRoster {
  names: string[];
  defaultAgent?: string;
  /** How to add an agent. */
  advice: string;
}

export interface AgentInspection {
  /** No run can start. */
  refusals: string[];
  warnings: string[];
  /** Set if a node calls an agent and none is chosen. The file is sound, but no run can start. */
  agentless?: string;
  /** Restrictions that cannot be honoured. A run starts only if a person allows that. */
  unenforced: string[];
}

/** `callers` are the nodes that call an agent, each with its id in the run. */
export async function inspectAgents(
  workflow: WorkflowBase,
  callers: readonly { id: string; node: DagNode; defaults: AgentDefaults }[],
  settings: WorkflowSettings,
  agents: { roster(): AgentRoster },
): Promise<AgentInspection> {
  const found: AgentInspection = { refusals: [], warnings: [], unenforced: [] };
  let roster: AgentRoster | undefined;
  for (const { id, node, defaults } of callers) {
    const about = (message: string) => `${workflow.name}: node '${id}': ${message}`;
    try {
      roster ??= agents.roster();
      const { provider, warning } = chooseAgent(node, defaults, settings, roster.defaultAgent);
      if (warning) found.warnings.push(about(warning));
      if (provider === undefined) found.agentless ??= about(`needs an agent, and none is chosen. ${roster.advice}`);
      else if (!roster.names.includes(provider))
        found.refusals.push(about(`the provider '${provider}' names no agent. ${roster.advice}`));
    } catch (error) {
      found.refusals.push(about(messageOf(error)));
    }
  }
  return found;
}
