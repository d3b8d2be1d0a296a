import pLimit from 'p-limit';
import { messageOf } from '../../../../shared/errors.ts';
import { MB } from '../../../../shared/limits.ts';
import { getOptions } from '../../../../shared/run/kinds/node.ts';
import { MAX_OUTPUT_BYTES } from '../../../../shared/run/limits.ts';
import { setAwakeTimeout, watchForSleep } from '../../../platform/async/awake-timer.ts';
import type { AgentSession, Turn } from '../../engine/ports/agent-port.ts';
import { classifyError, NodeError } from '../../engine/ports/errors.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import type { AgentLog } from './agent-log.ts';
import type { CostTracker } from './cost-tracker.ts';
import { decidePermission } from './permission.ts';

const DEFAULT_IDLE_TIMEOUT_MS = 30 * 60_000;
const MAX_REQUESTS = 2000;
const MAX_WAITING_REQUESTS = 200;

export interface OpenSession {
  session: AgentSession;
  costs: CostTracker;
  log: AgentLog;
}

export interface AgentReply {
  text: string;
  /** The agent fell silent, and its turn was cancelled. */
  cutShort: boolean;
}

/** Sends one prompt and returns the answer, within the limits on silence, size, requests and cost. */
export async function takeTurn(opened: OpenSession, prompt: string, context: NodeContext): Promise<AgentReply> {
  context.signal.throwIfAborted();
  const idleTimeout = getOptions(context.vertex.node).idle_timeout ?? DEFAULT_IDLE_TIMEOUT_MS;
  const slept = watchForSleep();
  try {
    const { text, cutShort, refused } = await streamAnswer(opened, prompt, idleTimeout, context);
    const silence = `The agent timed out: it was silent for ${idleTimeout} ms`;
    const blank = `The agent gave a blank answer${refused ? ' after one of its requests was refused' : ''}`;
    if (!text.trim() || (cutShort && slept())) throw new NodeError(cutShort ? silence : blank, 'UNKNOWN');
    if (cutShort) {
      const message = `${silence}. Its answer may be unfinished.`;
      await context.emit({ type: 'node_warning', data: { message, cutShort } });
    }
    return { text, cutShort };
  } catch (error) {
    if (!slept() || classifyError(error) === 'FATAL') throw error;
    throw new NodeError(`The machine slept during the agent's turn. ${messageOf(error)}`, 'TRANSIENT');
  } finally {
    slept();
  }
}

async function streamAnswer(
  { session, costs, log }: OpenSession,
  prompt: string,
  idleTimeout: number,
  context: NodeContext,
) {
  const turnEnd = new AbortController();
  const stop = () => turnEnd.abort(context.signal.reason);
  const fail = (message: string) => turnEnd.abort(new NodeError(message, 'FATAL'));
  const chunks: string[] = [];
  const requests = { made: 0, waiting: 0, refused: false };
  let bytes = 0;
  // A node shows one question at a time, so that an answer naming the node is never ambiguous.
  const requestQueue = pLimit(1);
  // An agent that waits for a person is not idle.
  const idle = setAwakeTimeout(idleTimeout, () => (requests.waiting > 0 ? idle.restart() : turnEnd.abort('idle')));

  const turn: Turn = {
    signal: turnEnd.signal,
    onActivity: idle.restart,
    onText(text) {
      bytes += Buffer.byteLength(text);
      if (bytes > MAX_OUTPUT_BYTES) return fail(`The agent's answer is over the limit of ${MAX_OUTPUT_BYTES / MB} MB`);
      chunks.push(text);
      log.writeAnswer(text);
    },
    onUsage(report) {
      costs.record(report);
      const excess = costs.describeOverspend();
      if (excess) fail(excess);
    },
    async askPermission(title, withdrawn, call = {}) {
      if (++requests.made > MAX_REQUESTS) fail(`The agent asked for permission over ${MAX_REQUESTS} times in one turn`);
      if (++requests.waiting > MAX_WAITING_REQUESTS)
        fail(`The agent asked for over ${MAX_WAITING_REQUESTS} permissions at once`);
      const decide = () =>
        decidePermission({ title, call, signals: [withdrawn, turnEnd.signal] }, context, log.write).catch(
          (error) => void turnEnd.abort(error),
        );
      const allowed = (await requestQueue(decide)) ?? false;
      requests.waiting -= 1;
      requests.refused ||= !allowed;
      idle.restart();
      return allowed;
    },
  };

  context.signal.addEventListener('abort', stop);
  let failure: unknown;
  try {
    await session.prompt(prompt, turn);
  } catch (error) {
    failure = error;
  }
  idle.clear();
  context.signal.removeEventListener('abort', stop);
  turnEnd.abort('ended');
  // Waits for the requests that were still open, which the abort has withdrawn.
  await requestQueue(() => {});
  log.write('\n');
  await costs.endTurn();

  const { reason } = turnEnd.signal;
  if (reason !== 'idle' && reason !== 'ended') throw reason;
  if (failure) throw failure;
  return { text: chunks.join(''), cutShort: reason === 'idle', refused: requests.refused };
}
