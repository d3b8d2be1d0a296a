// Tests an agent with a real prompt: some open a session even when nobody is signed in.
import { messageOf } from '../../shared/errors.ts';
import { truncate } from '../../shared/format-text.ts';
import type { AgentTrial } from '../../shared/operations/agents.ts';
import { setAwakeTimeout } from '../platform/async/awake-timer.ts';
import type { AgentPort, SessionRequest } from '../workflows/index.ts';
import { onErrand } from './errand.ts';
import { NotSignedIn } from './not-signed-in.ts';

const PROMPT = 'This is a test of the connection. Use no tool, and answer with the one word OK.';
const LONGEST_ANSWER = 200;

async function converse(agents: AgentPort, request: SessionRequest): Promise<Omit<AgentTrial, 'name'>> {
  const session = await agents.open(request);
  let answer = '';
  try {
    await session.prompt(PROMPT, {
      signal: request.signal,
      onText(text) {
        answer = (answer + text).slice(0, 2 * LONGEST_ANSWER);
      },
      onActivity() {},
      askPermission: async () => false,
    });
  } finally {
    await session.close();
  }
  request.signal.throwIfAborted();
  if (!answer.trim()) throw new Error(`The agent '${request.agent}' gave a blank answer`);
  return { ok: true, model: session.model, answer: truncate(answer, LONGEST_ANSWER) };
}

export async function tryAgent(
  agents: AgentPort,
  { name, seconds, env, signal }: { name: string; seconds: number; env: NodeJS.ProcessEnv; signal?: AbortSignal },
): Promise<AgentTrial> {
  const over = new AbortController();
  const late = `The agent '${name}' timed out: it did not answer in ${seconds} s. Check its sign-in and the network.`;
  const timer = setAwakeTimeout(seconds * 1000, () => over.abort(late));
  const stop = () => over.abort('The test was stopped');
  signal?.addEventListener('abort', stop);
  try {
    return {
      name,
      ...(await onErrand({ agent: name, env, signal: over.signal }, (request) => converse(agents, request))),
    };
  } catch (error) {
    const account = error instanceof NotSignedIn && { signedOut: true, signIn: error.command };
    return { name, ok: false, error: messageOf(over.signal.reason ?? error), ...account };
  } finally {
    timer.clear();
    signal?.removeEventListener('abort', stop);
  }
}
