import { MB } from '../../../shared/limits.ts';
import type { AgentSession } from '../engine/agent-port.ts';
import { NodeError } from '../engine/errors.ts';
import { MAX_OUTPUT_BYTES } from '../limits.ts';
import type { NodeContext } from './context.ts';
import { askPermission } from './permission.ts';

const DEFAULT_IDLE_TIMEOUT_MS = 30 * 60_000;

/** Sends one prompt and gives the answer, within the limits on silence and on size. */
export async function takeTurn(
  session: AgentSession,
  prompt: string,
  context: NodeContext,
  log: (text: string) => void,
): Promise<string> {
  const idleTimeout = context.vertex.node.idle_timeout ?? DEFAULT_IDLE_TIMEOUT_MS;
  const over = new AbortController();
  const stop = () => over.abort('stopped');
  const chunks: string[] = [];
  let bytes = 0;
  let questions = 0;
  let lastQuestion: Promise<unknown> = Promise.resolve();
  // An agent that waits for a person is not idle.
  const idle = setTimeout(() => (questions > 0 ? idle.refresh() : over.abort('idle')), idleTimeout);

  context.signal.throwIfAborted();
  context.signal.addEventListener('abort', stop);
  try {
    await session.prompt(prompt, {
      signal: over.signal,
      onActivity: () => void (over.signal.aborted || idle.refresh()),
      onText(text) {
        bytes += Buffer.byteLength(text);
        if (bytes > MAX_OUTPUT_BYTES) return over.abort('flood');
        chunks.push(text);
        log(text);
      },
      askPermission(title, withdrawn) {
        questions += 1;
        // A node shows one question at a time, so that an answer naming the node is never ambiguous.
        const answer = lastQuestion.then(() => askPermission(title, context, [withdrawn, over.signal]));
        lastQuestion = answer.catch(() => {});
        return answer.finally(() => {
          questions -= 1;
          if (!over.signal.aborted) idle.refresh();
        });
      },
    });
  } finally {
    clearTimeout(idle);
    context.signal.removeEventListener('abort', stop);
    over.abort('ended');
    await lastQuestion;
    log('\n');
  }

  const answer = chunks.join('');
  if (over.signal.reason === 'stopped') throw context.signal.reason;
  if (over.signal.reason === 'flood')
    throw new NodeError(`The agent's answer is over the limit of ${MAX_OUTPUT_BYTES / MB} MB`, 'FATAL');
  const silence = over.signal.reason === 'idle' && `The agent timed out: it was silent for ${idleTimeout} ms`;
  if (!answer.trim()) throw new NodeError(silence || 'The agent gave a blank answer', 'UNKNOWN');
  if (silence)
    await context.emit({
      type: 'node_warning',
      data: { message: `${silence}. Its answer may be unfinished.`, cutShort: true },
    });
  return answer;
}
