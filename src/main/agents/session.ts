import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import { client, methods, ndJsonStream, RequestError } from '@agentclientprotocol/sdk';
import { messageOf } from '../../shared/errors.ts';
import { isObject } from '../../shared/objects.ts';
import { within } from '../platform/within.ts';
import { type AgentSession, classifyError, NodeError, type SessionRequest, type Turn } from '../workflows/index.ts';
import { type AgentCommand, startAgent } from './agent-process.ts';
import { NOT_SIGNED_IN, shakeHands } from './handshake.ts';
import { TurnListener } from './turn-listener.ts';

const HANDSHAKE_PATIENCE_MS = 120_000;
const CANCEL_PATIENCE_MS = 2000;
/** An agent's exit and the end of its output arrive in either order, close together. */
const LAST_WORDS_MS = 500;

/** Starts an agent and opens one session in it. */
export async function openSession(command: AgentCommand, request: SessionRequest): Promise<AgentSession> {
  const agentProcess = await startAgent(command, request);
  const who = `The agent '${request.agent}'`;
  // Set only while a prompt is out: reopening a session may replay its old answers.
  let listener: TurnListener | undefined;
  let sessionId: string | undefined;

  const connection = client({ name: 'tarmac' })
    .onNotification(methods.client.session.update, ({ params }) => {
      if (params.sessionId === sessionId) listener?.hear(params.update);
    })
    .onRequest(
      methods.client.session.requestPermission,
      ({ params, signal }) => listener?.decide(params, signal) ?? { outcome: { outcome: 'cancelled' } },
    )
    .connect(
      ndJsonStream(
        Writable.toWeb(agentProcess.stdin),
        Readable.toWeb(agentProcess.stdout) as ReadableStream<Uint8Array>,
      ),
    );
  // Something that the agent started may hold its stdout open after it has died.
  void agentProcess.ended.then(() => within(LAST_WORDS_MS, connection.closed)).finally(() => connection.close());

  async function close(): Promise<void> {
    await agentProcess.end();
    connection.close();
  }

  async function explain(error: unknown, midTurn: boolean): Promise<NodeError> {
    if (error instanceof RequestError) {
      const said = [error.message, isObject(error.data) && error.data.details].filter(Boolean).join(': ');
      if (error.code === NOT_SIGNED_IN)
        return new NodeError(`${who} is not signed in (${said}). Sign in with its own command, then resume.`, 'FATAL');
      return new NodeError(`${who} failed: ${said}`, classifyError(said));
    }
    const ending = await within(LAST_WORDS_MS, agentProcess.ended);
    if (!ending) return new NodeError(`${who} failed: ${messageOf(error)}`, 'UNKNOWN');
    const stderr = agentProcess.stderrTail();
    const message = `${who} ended with ${ending} ${midTurn ? 'in the middle of its turn' : 'before it was ready'}${stderr ? `: ${stderr}` : ''}`;
    return new NodeError(message, midTurn && classifyError(stderr) !== 'FATAL' ? 'TRANSIENT' : classifyError(stderr));
  }

  async function prompt(id: string, text: string, turn: Turn): Promise<void> {
    listener = new TurnListener(turn, request.log);
    try {
      const response = connection.agent.request(methods.agent.session.prompt, {
        sessionId: id,
        prompt: [{ type: 'text', text }],
      });
      await Promise.race([response, once(turn.signal, 'abort')]);
      if (turn.signal.aborted) {
        const cancelled = connection.agent.notify(methods.agent.session.cancel, { sessionId: id }).then(() => response);
        await within(CANCEL_PATIENCE_MS, cancelled).catch(() => {});
        return;
      }
      const { stopReason } = await response;
      if (stopReason !== 'end_turn')
        throw new NodeError(`${who} stopped before it had finished: ${stopReason}`, 'UNKNOWN');
    } catch (error) {
      throw error instanceof NodeError ? error : await explain(error, true);
    } finally {
      listener = undefined;
    }
  }

  try {
    const id = await within(HANDSHAKE_PATIENCE_MS, shakeHands(connection.agent, request), request.signal).catch(
      async (error) => {
        throw await explain(error, false);
      },
    );
    if (id === undefined)
      throw new NodeError(`${who} timed out: it opened no session in ${HANDSHAKE_PATIENCE_MS / 1000} s`, 'UNKNOWN');
    sessionId = id;
    return { id, close, prompt: (text, turn) => prompt(id, text, turn) };
  } catch (error) {
    await close();
    throw error;
  }
}
