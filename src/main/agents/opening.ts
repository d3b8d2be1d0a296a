// Opens, reopens or forks a session.
import { type McpServer, methods, RequestError } from '@agentclientprotocol/sdk';
import { NodeError, type SessionRequest } from '../workflows/index.ts';
import { type Link, NOT_SIGNED_IN } from './link.ts';
import type { OpenedSession } from './tuning.ts';

export const takesSystemPrompt = ({ greeting }: Link): boolean =>
  Boolean(greeting.agentCapabilities?.sessionCapabilities?.systemPrompt);

function serversFor(link: Link, { mcpServers = [], trusted, env, warn }: SessionRequest): McpServer[] {
  const trustVariable = link.quirks?.trustVariable;
  if (trustVariable && !trusted && !env[trustVariable] && mcpServers.length > 0)
    warn(
      `${link.who} uses MCP servers, Tarmac's too, only in a folder that it trusts. \`tarmac trust DIR\` sees to that.`,
    );
  return mcpServers.filter((server) => {
    if (!('type' in server) || link.greeting.agentCapabilities?.mcpCapabilities?.[server.type]) return true;
    warn(`${link.who} takes no MCP server over ${server.type}, so '${server.name}' is left out.`);
    return false;
  });
}

/** The same for a session that is continued, since an agent may forget its servers and its limits. */
function paramsFor(link: Link, request: SessionRequest) {
  const { cwd, systemPrompt: text, moreFolders } = request;
  const takesFolders = link.greeting.agentCapabilities?.sessionCapabilities?.additionalDirectories;
  const systemPrompt = { mode: 'append' as const, content: [{ type: 'text' as const, text: text ?? '' }] };
  return {
    cwd,
    mcpServers: serversFor(link, request),
    additionalDirectories: takesFolders ? moreFolders : undefined,
    systemPrompt: text && takesSystemPrompt(link) ? systemPrompt : undefined,
    _meta: link.quirks?.meta?.(request),
  };
}

export async function openOrContinue(link: Link, request: SessionRequest): Promise<OpenedSession> {
  const { remote, greeting } = link;
  const { sessionId, branch } = request;
  const params = paramsFor(link, request);
  if (sessionId === undefined) return remote.request(methods.agent.session.new, params);

  const { loadSession, sessionCapabilities: can } = greeting.agentCapabilities ?? {};
  const earlier = { ...params, sessionId };
  const reopen = (method: string) => async () => ({ ...(await remote.request<object>(method, earlier)), sessionId });
  const mayReopen = branch?.mayReopen ?? true;
  // Forking is not yet in the protocol's stable types.
  const canFork = can && 'fork' in can && Boolean(can.fork);
  const ways = [
    branch && canFork && (() => remote.request<OpenedSession>('session/fork', earlier)),
    mayReopen && can?.resume && reopen(methods.agent.session.resume),
    mayReopen && !can?.resume && loadSession && reopen(methods.agent.session.load),
  ];

  let cause = mayReopen
    ? 'it cannot reopen sessions'
    : 'it cannot fork sessions, and another node has added to this one';
  for (const way of ways) {
    try {
      if (way) return await way();
    } catch (error) {
      // Each agent has its own code for "no such session".
      if (!(error instanceof RequestError) || error.code === NOT_SIGNED_IN) throw error;
      cause = error.message;
    }
  }
  if (branch) throw new NodeError(`${link.who} could not continue the session that the node names: ${cause}`, 'FATAL');
  request.warn(`The agent could not reopen the earlier session (${cause}), so this is a new one.`);
  return remote.request(methods.agent.session.new, params);
}
