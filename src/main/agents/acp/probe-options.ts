// Finds out which workflow options an agent supports. Only an agent that quirks.ts does not know is started for this.
import type { OptionName } from '../../workflows/index.ts';
import type { Agent } from '../catalog/find-agents.ts';
import { listSupportedOptions } from './configure-session.ts';
import { AgentConnection } from './connection.ts';
import { openOrResumeSession } from './open-or-resume.ts';
import { findQuirks } from './quirks.ts';
import { withTemporarySession } from './temporary-session.ts';

/** Keyed by the agent's config entry. Without it, a fan-out would start the agent once for each of its children. */
const cache = new Map<string, Promise<readonly OptionName[]>>();

function startAndProbe(agent: Agent, env: NodeJS.ProcessEnv): Promise<readonly OptionName[]> {
  return withTemporarySession({ agent: agent.name, env, signal: new AbortController().signal }, async (request) => {
    const connection = await AgentConnection.open(agent, request);
    const readFromSession = async () =>
      listSupportedOptions(connection, await openOrResumeSession(connection, request));
    const options =
      connection.quirks?.supportedOptions ??
      (await connection.runStartupStep('it opened no session', request.signal, readFromSession));
    await connection.close();
    return options;
  });
}

export async function probeOptions(agent: Agent, env: NodeJS.ProcessEnv): Promise<readonly OptionName[]> {
  const quirks = findQuirks(agent.identity);
  if (quirks) return quirks.supportedOptions;
  const key = JSON.stringify(agent);
  const probe = cache.get(key) ?? startAndProbe(agent, env);
  cache.set(key, probe);
  // An agent that does not start supports nothing. The node that uses it will report the cause.
  return probe.catch(() => {
    cache.delete(key);
    return [];
  });
}
