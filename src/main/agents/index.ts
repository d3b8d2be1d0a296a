// The user's own coding agents, reached over the Agent Client Protocol.
import { TarmacError } from '../../shared/errors.ts';
import { configFile } from '../platform/config/config.ts';
import { type Home, openHome } from '../platform/system/home.ts';
import type { AgentPort, AgentRoster } from '../workflows/index.ts';
import { READY_MADE } from './ready-made.ts';
import { type Agent, type AgentSettings, agentSettings, findAgent, namesIn, noSuchAgent } from './roster.ts';

export type { AgentSettings } from './roster.ts';

/** `names` are the agents that are there. */
function adviceFor(names: string[], where: string): string {
  const missing = [...READY_MADE.keys()].filter((name) => !names.includes(name));
  return [
    names.length > 0 && `Your agents are ${names.join(', ')}; \`tarmac agent default NAME\` makes one the default.`,
    missing.length > 0 && `Run \`tarmac agent add NAME\` for a ready-made agent (${missing.join(', ')}).`,
    `Any other needs an entry in ${where}, as "agents": {"NAME": {"command": "PROGRAM", "args": []}}${names.length > 0 ? '' : ', with "default_agent": "NAME"'}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function agentsFrom(home: Home, settings: () => AgentSettings, where: string): AgentPort {
  function roster(): AgentRoster {
    const now = settings();
    const names = namesIn(now).filter((name) => findAgent(home, now, name));
    return { names, defaultAgent: now.default_agent, advice: adviceFor(names, where) };
  }
  function named(name: string): Agent {
    const agent = findAgent(home, settings(), name);
    if (!agent) throw new TarmacError('bad_config', noSuchAgent(name, roster()));
    return agent;
  }
  return {
    roster,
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
