// The user's own coding agents, reached over the Agent Client Protocol.
import { TarmacError } from '../../shared/errors.ts';
import { configFile } from '../platform/config.ts';
import { type Home, openHome } from '../platform/home.ts';
import type { AgentPort } from '../workflows/index.ts';
import { READY_MADE } from './ready-made.ts';
import { type Agent, type AgentSettings, agentSettings, findAgent, namesIn } from './roster.ts';

export { type AgentSettings, listAgents } from './roster.ts';

function agentsFrom(home: Home, settings: () => AgentSettings, where: string): AgentPort {
  const advice = `Run \`tarmac agent add NAME\` for a ready-made agent (${[...READY_MADE.keys()].join(', ')}). Any other needs an entry. Add one to ${where}, as "agents": {"NAME": {"command": "PROGRAM", "args": []}}, with "default_agent": "NAME".`;
  function named(name: string): Agent {
    const agent = findAgent(home, settings(), name);
    if (!agent) throw new TarmacError('bad_config', `There is no agent '${name}'. ${advice}`);
    return agent;
  }
  return {
    roster() {
      const now = settings();
      const names = namesIn(now).filter((name) => findAgent(home, now, name));
      return { names, defaultAgent: now.default_agent, advice };
    },
    optionsTaken: async (name) => (await import('./probe.ts')).optionsTaken(named(name), home.env),
    open: async (request) => (await import('./session.ts')).openSession(named(request.agent), request),
  };
}

/** The agents of `config.json`, as it is each time one is needed. */
export const configuredAgents = (home: Home): AgentPort =>
  agentsFrom(home, () => agentSettings(home), configFile(home));

/** `env` says where the ready-made agents are looked for: its PATH and its TARMAC_HOME. */
export const createAcpAgents = (settings: AgentSettings, env?: Record<string, string | undefined>): AgentPort =>
  agentsFrom(openHome(env), () => settings, 'the settings of createAcpAgents');

export const agentOperations = async (home: Home) =>
  (await import('./operations.ts')).agentOperations(home, configuredAgents(home));
