// Learns which of a workflow's options an agent takes, starting it only if its name does not say.
import type { OptionName } from '../workflows/index.ts';
import { onErrand } from './errand.ts';
import { quirksOf } from './quirks.ts';
import type { Agent } from './roster.ts';

/** By the agent's entry. A fan-out asks for each of its children. */
const learnt = new Map<string, Promise<readonly OptionName[]>>();

async function ask(agent: Agent, env: NodeJS.ProcessEnv): Promise<readonly OptionName[]> {
  const [{ Link }, { openOrContinue }, { takenBy }] = await Promise.all([
    import('./link.ts'),
    import('./opening.ts'),
    import('./tuning.ts'),
  ]);
  return onErrand({ agent: agent.name, env, signal: new AbortController().signal }, async (request) => {
    const link = await Link.open(agent, request);
    const inSession = async () => takenBy(link, await openOrContinue(link, request));
    const taken = link.quirks?.takes ?? (await link.startUp('it opened no session', request.signal, inSession));
    await link.close();
    return taken;
  });
}

export async function optionsTaken(agent: Agent, env: NodeJS.ProcessEnv): Promise<readonly OptionName[]> {
  const known = quirksOf(agent.identity);
  if (known) return known.takes;
  const key = JSON.stringify(agent);
  const asked = learnt.get(key) ?? ask(agent, env);
  learnt.set(key, asked);
  // An agent that does not start takes nothing, and its node will say why.
  return asked.catch(() => {
    learnt.delete(key);
    return [];
  });
}
