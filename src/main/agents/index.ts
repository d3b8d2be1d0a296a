// The user's own coding agents, reached over the Agent Client Protocol.
import { TarmacError } from '../../shared/errors.ts';
import { configFile } from '../platform/config/config.ts';
import type { Home } from '../platform/system/home.ts';
import type { AgentPort, AgentRoster } from '../workflows/index.ts';
import type * as Acp from './acp/index.ts';
import {
  type Agent,
  type AgentSettings,
  describeMissingAgent,
  findAgent,
  listAgentNames,
  readAgentSettings,
} from './catalog/find-agents.ts';
import { READY_MADE_AGENTS } from './catalog/ready-made.ts';

type LoadAcp = () => Promise<typeof Acp>;

/** Tells the user how to get an agent. `names` are the available ones, and `settingsLocation` is where to add others. */
function formatSetupAdvice(names: string[], settingsLocation: string): string {
  const missing = [...READY_MADE_AGENTS.keys()].filter((name) => !names.includes(name));
  return [
    names.length > 0 && `Your agents are ${names.join(', ')}; \`tarmac agent default NAME\` makes one the default.`,
    missing.length > 0 && `Run \`tarmac agent add NAME\` for a ready-made agent (${missing.join(', ')}).`,
    `Any other needs an entry in ${settingsLocation}, as "agents": {"NAME": {"command": "PROGRAM", "args": []}}${names.length > 0 ? '' : ', with "default_agent": "NAME"'}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function createAgentPort(
  home: Home,
  readSettings: () => AgentSettings,
  settingsLocation: string,
  loadAcp: LoadAcp,
): AgentPort {
  function roster(): AgentRoster {
    const settings = readSettings();
    const names = listAgentNames(settings).filter((name) => findAgent(home, settings, name));
    return { names, defaultAgent: settings.default_agent, advice: formatSetupAdvice(names, settingsLocation) };
  }
  function requireAgent(name: string): Agent {
    const agent = findAgent(home, readSettings(), name);
    if (!agent) throw new TarmacError('bad_config', describeMissingAgent(name, roster()));
    return agent;
  }
  return {
    roster,
    optionsTaken: async (name) => (await loadAcp()).probeOptions(requireAgent(name), home.env),
    open: async (request) => (await loadAcp()).openSession(requireAgent(request.agent), request),
  };
}

/** The agents of `config.json`, which is read again each time one is needed. */
export const createConfiguredAgents = (home: Home, loadAcp: LoadAcp): AgentPort =>
  createAgentPort(home, () => readAgentSettings(home), configFile(home), loadAcp);
