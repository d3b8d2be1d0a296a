// The user's own coding agents, reached over the Agent Client Protocol.
import { z } from 'zod';
import { TarmacError } from '../../shared/errors.ts';
import { configFile, readSettings } from '../platform/config.ts';
import type { Home } from '../platform/home.ts';
import type { AgentPort } from '../workflows/index.ts';
import type { AgentCommand } from './agent-process.ts';

export interface AgentSettings {
  agents?: Record<string, AgentCommand>;
  default_agent?: string;
}

const settingsSchema = z.object({
  agents: z
    .record(
      z.string(),
      z.object({
        command: z.string().min(1),
        args: z.array(z.string()).optional(),
        env: z.record(z.string(), z.string()).optional(),
      }),
    )
    .optional(),
  default_agent: z.string().optional(),
});

function agentsFrom(settings: () => AgentSettings, where: string): AgentPort {
  const advice = `Add one to ${where}, as "agents": {"NAME": {"command": "PROGRAM", "args": []}}, with "default_agent": "NAME".`;
  return {
    roster() {
      const { agents = {}, default_agent } = settings();
      return { names: Object.keys(agents), defaultAgent: default_agent, advice };
    },
    async open(request) {
      const command = new Map(Object.entries(settings().agents ?? {})).get(request.agent);
      if (!command) throw new TarmacError('bad_config', `There is no agent '${request.agent}'. ${advice}`);
      return (await import('./session.ts')).openSession(command, request);
    },
  };
}

/** The agents of `config.json`, as it is each time one is needed. */
export const configuredAgents = (home: Home): AgentPort =>
  agentsFrom(() => readSettings(home, settingsSchema), configFile(home));

export const createAcpAgents = (settings: AgentSettings): AgentPort =>
  agentsFrom(() => settings, 'the settings of createAcpAgents');

export const agentOperations = async (home: Home) => (await import('./operations.ts')).agentOperations(home);
