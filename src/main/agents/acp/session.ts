import { once } from 'node:events';
import { methods } from '@agentclientprotocol/sdk';
import { withTimeout } from '../../platform/async/with-timeout.ts';
import { type AgentSession, classifyError, NodeError, type SessionRequest, type Turn } from '../../workflows/index.ts';
import type { Agent } from '../catalog/find-agents.ts';
import { configureSession, listSupportedOptions } from './configure-session.ts';
import { AgentConnection } from './connection.ts';
import { promptResponseSchema } from './message-schemas.ts';
import { openOrResumeSession, supportsSystemPrompt } from './open-or-resume.ts';
import { TurnListener } from './turn-listener.ts';

const CANCEL_TIMEOUT_MS = 2000;

function assertTurnSucceeded(
  stopReason: string,
  { hasFailed, wasRefused, lastMessage }: TurnListener,
  label: string,
): void {
  if (hasFailed)
    throw new NodeError(`${label} failed: ${lastMessage.trim() || 'it gave no reason'}`, classifyError(lastMessage));
  if (stopReason === 'cancelled' && wasRefused)
    throw new NodeError(`${label} gave up its turn, since a permission was refused`, 'FATAL');
  if (stopReason !== 'end_turn')
    throw new NodeError(`${label} stopped before it had finished: ${stopReason}`, 'UNKNOWN');
}

function prompt(
  connection: AgentConnection,
  sessionId: string,
  text: string,
  turn: Turn,
  request: SessionRequest,
): Promise<void> {
  const listener = new TurnListener(turn, request, connection.quirks);

  async function send(): Promise<string> {
    const response = await connection.rpc.request(methods.agent.session.prompt, {
      sessionId,
      prompt: [{ type: 'text', text }],
    });
    const { data } = promptResponseSchema.safeParse(response);
    if (!data) throw new NodeError(`${connection.label} ended its turn without saying how: no stopReason`, 'UNKNOWN');
    const {
      inputTokens,
      outputTokens,
      totalTokens = inputTokens && inputTokens + (outputTokens ?? 0),
    } = data.usage ?? {};
    turn.onUsage?.({ tokens: totalTokens });
    return data.stopReason;
  }

  return connection.runTurn(sessionId, listener, async () => {
    if (turn.signal.aborted) return;
    const pendingStopReason = send();
    await Promise.race([pendingStopReason, once(turn.signal, 'abort')]);
    if (!turn.signal.aborted) {
      assertTurnSucceeded(await pendingStopReason, listener, connection.label);
      if (listener.endedAfterRefusal && listener.lastMessage)
        request.warn(`${connection.label} ended its turn after a request was refused. Its answer may be unfinished.`);
      return;
    }
    if (connection.invalidOutputNote)
      request.warn(`${connection.label} did not finish its turn${connection.invalidOutputNote}`);
    const cancelled = connection.rpc.notify(methods.agent.session.cancel, { sessionId }).then(() => pendingStopReason);
    await withTimeout(CANCEL_TIMEOUT_MS, cancelled).catch(() => {});
  });
}

/** Starts an agent and opens one session in it. */
export async function openSession(agent: Agent, request: SessionRequest): Promise<AgentSession> {
  const connection = await AgentConnection.open(agent, request);
  return connection.runStartupStep('it opened no session', request.signal, async () => {
    const opened = await openOrResumeSession(connection, request);
    const id = opened?.sessionId;
    if (typeof id !== 'string') throw new Error('it gave its session no id');
    return {
      id,
      ...(await configureSession(connection, opened, request)),
      inheritsCost: request.branch && connection.quirks?.forkInheritsCost,
      took: [
        ...listSupportedOptions(connection, opened),
        ...(supportsSystemPrompt(connection) ? ['systemPrompt' as const] : []),
      ],
      hasMcpServers: true,
      prompt: (text, turn) => prompt(connection, id, text, turn, request),
      close: () => connection.close(),
    };
  });
}
