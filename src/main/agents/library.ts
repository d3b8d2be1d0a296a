// The agents of a program that uses Tarmac as a library.
import { openHome } from '../platform/system/home.ts';
import type { AgentPort } from '../workflows/index.ts';
import * as acp from './acp/index.ts';
import type { AgentSettings } from './catalog/find-agents.ts';
import { createAgentPort } from './index.ts';

export type { AgentSettings };

/** Ready-made agents are looked for in the PATH and the TARMAC_HOME of `env`. */
export const createAcpAgents = (settings: AgentSettings, env?: Record<string, string | undefined>): AgentPort =>
  createAgentPort(
    openHome(env),
    () => settings,
    'the settings of createAcpAgents',
    async () => acp,
  );
