import { once } from 'node:events';
import { methods } from '@agentclientprotocol/sdk';
import { withTimeout } from '../platform/async/with-timeout.ts';
import { type AgentSession, classifyError, NodeError, type SessionRequest, type Turn } from '../workflows/index.ts';
import { Link } from './link.ts';
import { openOrContinue, takesSystemPrompt } from './opening.ts';
import type { Agent } from './roster.ts';
import { takenBy, tune } from './tuning.ts';
import { TurnListener } from './turn-listener.ts';
import { promptResponseSchema } from './updates.ts';

const CANCEL_PATIENCE_MS = 2000;

function checkEnding(stopReason: string, { hasFailed, wasRefused, lastWords }: TurnListener, who: string): void {
  if (hasFailed)
    throw new NodeError(`${who} failed: ${lastWords.trim() || 'it gave no reason'}`, classifyError(lastWords));
  if (stopReason === 'cancelled' && wasRefused)
    throw new NodeError(`${who} gave up its turn, since a permission was refused`, 'FATAL');
  if (stopReason !== 'end_turn') throw new NodeError(`${who} stopped before it had finished: ${stopReason}`, 'UNKNOWN');
}

function prompt(link: Link, sessionId: string, text: string, turn: Turn, request: SessionRequest): Promise<void> {
  const listener = new TurnListener(turn, request, link.quirks);

  async function send(): Promise<string> {
    const sent = await link.remote.request(methods.agent.session.prompt, {
      sessionId,
      prompt: [{ type: 'text', text }],
    });
    const { data } = promptResponseSchema.safeParse(sent);
    if (!data) throw new NodeError(`${link.who} ended its turn without saying how: no stopReason`, 'UNKNOWN');
    const {
      inputTokens,
      outputTokens,
      totalTokens = inputTokens && inputTokens + (outputTokens ?? 0),
    } = data.usage ?? {};
    turn.onUsage?.({ tokens: totalTokens });
    return data.stopReason;
  }

  return link.during(sessionId, listener, async () => {
    if (turn.signal.aborted) return;
    const ending = send();
    await Promise.race([ending, once(turn.signal, 'abort')]);
    if (!turn.signal.aborted) {
      checkEnding(await ending, listener, link.who);
      if (listener.endsAtRefusal && listener.lastWords)
        request.warn(`${link.who} ended its turn after a request was refused. Its answer may be unfinished.`);
      return;
    }
    if (link.junkNote) request.warn(`${link.who} did not finish its turn${link.junkNote}`);
    const cancelled = link.remote.notify(methods.agent.session.cancel, { sessionId }).then(() => ending);
    await withTimeout(CANCEL_PATIENCE_MS, cancelled).catch(() => {});
  });
}

/** Starts an agent and opens one session in it. */
export async function openSession(agent: Agent, request: SessionRequest): Promise<AgentSession> {
  const link = await Link.open(agent, request);
  return link.startUp('it opened no session', request.signal, async () => {
    const opened = await openOrContinue(link, request);
    const id = opened?.sessionId;
    if (typeof id !== 'string') throw new Error('it gave its session no id');
    return {
      id,
      ...(await tune(link, opened, request)),
      inheritsCost: request.branch && link.quirks?.forkInheritsCost,
      took: [...takenBy(link, opened), ...(takesSystemPrompt(link) ? ['systemPrompt' as const] : [])],
      hasMcpServers: true,
      prompt: (text, turn) => prompt(link, id, text, turn, request),
      close: () => link.close(),
    };
  });
}
