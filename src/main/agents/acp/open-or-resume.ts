// Opens, reopens or forks a session.
import { type McpServer, methods, RequestError } from '@agentclientprotocol/sdk';
import { NodeError, type SessionRequest } from '../../workflows/index.ts';
import type { OpenedSession } from './configure-session.ts';
import { type AgentConnection, NOT_SIGNED_IN_CODE } from './connection.ts';

export const supportsSystemPrompt = ({ handshake }: AgentConnection): boolean =>
  Boolean(handshake.agentCapabilities?.sessionCapabilities?.systemPrompt);

function selectMcpServers(
  connection: AgentConnection,
  { mcpServers = [], trusted, env, warn }: SessionRequest,
): McpServer[] {
  const trustVariable = connection.quirks?.trustVariable;
  if (trustVariable && !trusted && !env[trustVariable] && mcpServers.length > 0)
    warn(
      `${connection.label} uses MCP servers, Tarmac's too, only in a folder that it trusts. \`tarmac trust DIR\` sees to that.`,
    );
  return mcpServers.filter((server) => {
    if (!('type' in server) || connection.handshake.agentCapabilities?.mcpCapabilities?.[server.type]) return true;
    warn(`${connection.label} takes no MCP server over ${server.type}, so '${server.name}' is left out.`);
    return false;
  });
}

/** A continued session gets these too, since an agent may forget its MCP servers and its limits. */
function buildSessionParams(connection: AgentConnection, request: SessionRequest) {
  const { cwd, systemPrompt: text, moreFolders } = request;
  const supportsFolders = connection.handshake.agentCapabilities?.sessionCapabilities?.additionalDirectories;
  const systemPrompt = { mode: 'append' as const, content: [{ type: 'text' as const, text: text ?? '' }] };
  return {
    cwd,
    mcpServers: selectMcpServers(connection, request),
    additionalDirectories: supportsFolders ? moreFolders : undefined,
    systemPrompt: text && supportsSystemPrompt(connection) ? systemPrompt : undefined,
    _meta: connection.quirks?.meta?.(request),
  };
}

export async function openOrResumeSession(
  connection: AgentConnection,
  request: SessionRequest,
): Promise<OpenedSession> {
  const { rpc, handshake } = connection;
  const { sessionId, branch } = request;
  const params = buildSessionParams(connection, request);
  if (sessionId === undefined) return rpc.request(methods.agent.session.new, params);

  const { loadSession, sessionCapabilities: capabilities } = handshake.agentCapabilities ?? {};
  const resumeParams = { ...params, sessionId };
  const reopen = (method: string) => async () => ({ ...(await rpc.request<object>(method, resumeParams)), sessionId });
  const mayReopen = branch?.mayReopen ?? true;
  // Forking is not yet in the protocol's stable types.
  const canFork = capabilities && 'fork' in capabilities && Boolean(capabilities.fork);
  const attempts = [
    branch && canFork && (() => rpc.request<OpenedSession>('session/fork', resumeParams)),
    mayReopen && capabilities?.resume && reopen(methods.agent.session.resume),
    mayReopen && !capabilities?.resume && loadSession && reopen(methods.agent.session.load),
  ];

  let cause = mayReopen
    ? 'it cannot reopen sessions'
    : 'it cannot fork sessions, and another node has added to this one';
  for (const attempt of attempts) {
    try {
      if (attempt) return await attempt();
    } catch (error) {
      // Each agent has its own code for "no such session".
      if (!(error instanceof RequestError) || error.code === NOT_SIGNED_IN_CODE) throw error;
      cause = error.message;
    }
  }
  if (branch)
    throw new NodeError(`${connection.label} could not continue the session that the node names: ${cause}`, 'FATAL');
  request.warn(`The agent could not reopen the earlier session (${cause}), so this is a new one.`);
  return rpc.request(methods.agent.session.new, params);
}
