// Finds agents: first in the config, then the ready-made ones on PATH or in Tarmac's home.

import type { AgentList } from '../../../shared/operations/agents.ts';
import { readSettings } from '../../platform/config/config.ts';
import { configSchema } from '../../platform/config/schema.ts';
import { findCommand } from '../../platform/processes/find-program.ts';
import { expandTilde, type Home } from '../../platform/system/home.ts';
import { withUpperCasePath } from '../../platform/system/windows-env.ts';
import type { AgentRoster } from '../../workflows/index.ts';
import { installFolder, npmBinFolder, READY_MADE_AGENTS, readInstalledVersion } from './ready-made.ts';

export interface AgentCommand {
  command: string;
  args?: string[];
  env?: Record<string, string>;
}

export interface AgentSettings {
  agents?: Record<string, AgentCommand>;
  default_agent?: string;
}

export interface Agent extends AgentCommand {
  name: string;
  source: 'config' | 'path' | 'installed';
  /** Its `agentInfo.name`, where that is known without starting it. */
  identity?: string;
}

const settingsSchema = configSchema.pick({ agents: true, default_agent: true });

export const readAgentSettings = (home: Home): AgentSettings => readSettings(home, settingsSchema);

export function findAgent(home: Home, { agents = {} }: AgentSettings, name: string): Agent | undefined {
  const entry = Object.hasOwn(agents, name) ? agents[name] : undefined;
  if (entry) {
    const env = entry.env && withUpperCasePath(entry.env);
    return { ...entry, command: expandTilde(entry.command, home.user), env, name, source: 'config' };
  }
  const readyMade = READY_MADE_AGENTS.get(name);
  if (!readyMade) return undefined;
  const { program, args, identity } = readyMade;
  const onPath = findCommand(program, home.env.PATH);
  const command = onPath ?? findCommand(program, npmBinFolder(installFolder(home, name)));
  return command ? { name, command, args, identity, source: onPath ? 'path' : 'installed' } : undefined;
}

export const listAgentNames = ({ agents = {} }: AgentSettings): string[] => [
  ...new Set([...Object.keys(agents), ...READY_MADE_AGENTS.keys()]),
];

export const describeMissingAgent = (name: string, { advice }: AgentRoster): string =>
  READY_MADE_AGENTS.has(name)
    ? `The agent '${name}' is not installed. Run \`tarmac agent add ${name}\`.`
    : `There is no agent '${name}'. ${advice}`;

/** Only looks at files, and starts no agent. */
export function listAgents(home: Home): AgentList {
  const settings = readAgentSettings(home);
  const defaultAgent = settings.default_agent;
  const names = new Set([...listAgentNames(settings), ...(defaultAgent ? [defaultAgent] : [])]);
  const agents = [...names].map((name): AgentList['agents'][number] => {
    const agent = findAgent(home, settings, name);
    const readyMade = READY_MADE_AGENTS.has(name);
    if (!agent) {
      const advice = readyMade
        ? `Install it with \`tarmac agent add ${name}\`.`
        : 'It is the default_agent, but there is no such agent. Choose another with `tarmac agent default NAME`.';
      return { name, readyMade, source: 'missing', available: false, advice };
    }
    const { source, command, env } = agent;
    const available = findCommand(command, env?.PATH ?? home.env.PATH) !== undefined;
    const advice = available
      ? undefined
      : `Its command '${command}' was not found. Mend its entry under "agents" in the config.`;
    const version = source === 'config' ? undefined : readInstalledVersion(name, command);
    return { name, readyMade, source, command, version, available, advice };
  });
  return { agents, defaultAgent };
}
