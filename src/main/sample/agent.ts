// The sample's agent: a program of its own that speaks ACP on stdio, as a real agent does, and needs no account.
import { randomUUID } from 'node:crypto';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AgentContext,
  agent,
  type McpServer,
  methods,
  ndJsonStream,
  PROTOCOL_VERSION,
} from '@agentclientprotocol/sdk';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { version } from '../platform/system/package.ts';
import { chooseReply } from './replies.ts';

// Slow enough that a person sees the run at work.
const PAUSE_MS = 300;

const cancelled = new Set<string>();
let mcpCheck: Promise<void> | undefined;

/**
 * Connects to Tarmac's MCP server as a real agent does, so that the sample shows whether that works on this machine.
 */
async function checkMcpConnection(servers: McpServer[] = []): Promise<void> {
  const server = servers.find(({ name }) => name === 'tarmac');
  if (!server || !('command' in server)) return;
  const env = Object.fromEntries(server.env.map(({ name, value }) => [name, value]));
  const client = new Client({ name: 'tarmac-demo', version });
  const transport = new StdioClientTransport({ command: server.command, args: server.args, env });
  await client.connect(transport).catch(console.error);
  await client.close();
}

async function requestApproval(client: AgentContext, sessionId: string, command: string): Promise<boolean> {
  const { outcome } = await client.request(methods.client.session.requestPermission, {
    sessionId,
    toolCall: { toolCallId: randomUUID(), title: `Pretend to run ${command}`, kind: 'execute', rawInput: { command } },
    options: [
      { optionId: 'allow', name: 'Allow', kind: 'allow_once' },
      { optionId: 'refuse', name: 'Refuse', kind: 'reject_once' },
    ],
  });
  return outcome.outcome === 'selected' && outcome.optionId === 'allow';
}

agent({ name: 'tarmac-demo' })
  .onRequest(methods.agent.initialize, () => ({
    protocolVersion: PROTOCOL_VERSION,
    agentInfo: { name: 'tarmac-demo', title: 'Scripted demonstration agent', version },
    agentCapabilities: { sessionCapabilities: { resume: {} } },
  }))
  .onRequest(methods.agent.session.new, ({ params }) => {
    mcpCheck = checkMcpConnection(params.mcpServers);
    return { sessionId: randomUUID() };
  })
  // The agent keeps no state, so any session can be resumed.
  .onRequest(methods.agent.session.resume, ({ params }) => {
    mcpCheck = checkMcpConnection(params.mcpServers);
    return {};
  })
  .onNotification(methods.agent.session.cancel, ({ params }) => void cancelled.add(params.sessionId))
  .onRequest(methods.agent.session.prompt, async ({ params: { sessionId, prompt }, client }) => {
    cancelled.delete(sessionId);
    const { answer, permission } = chooseReply(
      prompt.map((part) => (part.type === 'text' ? part.text : '')).join('\n'),
    );
    const reply =
      permission && !(await requestApproval(client, sessionId, permission.command)) ? permission.ifRefused : answer;
    for (const text of reply.split(/(?<=\n\n)/)) {
      await sleep(PAUSE_MS);
      if (cancelled.has(sessionId)) return { stopReason: 'cancelled' };
      await client.notify(methods.client.session.update, {
        sessionId,
        update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } },
      });
    }
    await mcpCheck;
    return { stopReason: 'end_turn' };
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
