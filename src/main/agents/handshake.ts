import {
  type ClientContext,
  type InitializeResponse,
  methods,
  RequestError,
  type SessionConfigOption,
} from '@agentclientprotocol/sdk';
import { version } from '../platform/package.ts';
import type { SessionRequest } from '../workflows/index.ts';

export const NOT_SIGNED_IN = -32000;

interface OpenedSession {
  sessionId: string;
  configOptions?: SessionConfigOption[] | null;
}

/** Greets the agent, opens or reopens a session with the wanted model, and gives the session's id. */
export async function shakeHands(agent: ClientContext, request: SessionRequest): Promise<string> {
  const { protocolVersion, agentCapabilities } = await agent.request(methods.agent.initialize, {
    protocolVersion: 1,
    clientInfo: { name: 'tarmac', version },
    // Without `notices`, some agents put their warnings into the answer.
    clientCapabilities: { session: { notices: {} } },
  });
  if (protocolVersion !== 1)
    throw new Error(`it speaks version ${protocolVersion} of the Agent Client Protocol, not version 1`);

  const session =
    (await reopen(agent, agentCapabilities, request)) ??
    (await agent.request(methods.agent.session.new, { cwd: request.cwd, mcpServers: [] }));
  if (request.model) await chooseModel(agent, session, request.model, request);
  return session.sessionId;
}

async function reopen(
  agent: ClientContext,
  capabilities: InitializeResponse['agentCapabilities'],
  { sessionId, cwd, warn }: SessionRequest,
): Promise<OpenedSession | undefined> {
  if (sessionId === undefined) return undefined;
  const params = { sessionId, cwd, mcpServers: [] };
  try {
    if (capabilities?.sessionCapabilities?.resume)
      return { ...(await agent.request(methods.agent.session.resume, params)), sessionId };
    if (capabilities?.loadSession) return { ...(await agent.request(methods.agent.session.load, params)), sessionId };
  } catch (error) {
    // Each agent has its own code for "no such session".
    if (!(error instanceof RequestError) || error.code === NOT_SIGNED_IN) throw error;
  }
  warn('The agent could not reopen the earlier session, so this is a new one.');
  return undefined;
}

async function chooseModel(
  agent: ClientContext,
  { sessionId, configOptions }: OpenedSession,
  model: string,
  { warn }: SessionRequest,
) {
  const option = configOptions?.find(({ category }) => category === 'model');
  const offered =
    option?.type === 'select' ? option.options.flatMap((entry) => ('options' in entry ? entry.options : entry)) : [];
  if (option && offered.some(({ value }) => value === model)) {
    await agent.request(methods.agent.session.setConfigOption, { sessionId, configId: option.id, value: model });
  } else warn(`The agent does not offer the model '${model}', so it uses its default.`);
}
