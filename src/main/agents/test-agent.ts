// Tests an agent with a real prompt: some open a session even when nobody is signed in.
import { messageOf } from '../../shared/errors.ts';
import { truncate } from '../../shared/format-text.ts';
import type { AgentTestResult } from '../../shared/operations/agents.ts';
import { setAwakeTimeout } from '../platform/async/awake-timer.ts';
import type { AgentPort, SessionRequest } from '../workflows/index.ts';
import { NotSignedInError } from './acp/not-signed-in-error.ts';
import { withTemporarySession } from './acp/temporary-session.ts';

const PROMPT = 'This is a test of the connection. Use no tool, and answer with the one word OK.';
const MAX_ANSWER_CHARACTERS = 200;

async function sendTestPrompt(agents: AgentPort, request: SessionRequest): Promise<Omit<AgentTestResult, 'name'>> {
  const session = await agents.open(request);
  let answer = '';
  try {
    await session.prompt(PROMPT, {
      signal: request.signal,
      onText(text) {
        answer = (answer + text).slice(0, 2 * MAX_ANSWER_CHARACTERS);
      },
      onActivity() {},
      askPermission: async () => false,
    });
  } finally {
    await session.close();
  }
  request.signal.throwIfAborted();
  if (!answer.trim()) throw new Error(`The agent '${request.agent}' gave a blank answer`);
  return { ok: true, model: session.model, answer: truncate(answer, MAX_ANSWER_CHARACTERS) };
}

export async function testAgent(
  agents: AgentPort,
  { name, seconds, env, signal }: { name: string; seconds: number; env: NodeJS.ProcessEnv; signal?: AbortSignal },
): Promise<AgentTestResult> {
  const controller = new AbortController();
  const timeoutMessage = `The agent '${name}' timed out: it did not answer in ${seconds} s. Check its sign-in and the network.`;
  const timer = setAwakeTimeout(seconds * 1000, () => controller.abort(timeoutMessage));
  const stop = () => controller.abort('The test was stopped');
  signal?.addEventListener('abort', stop);
  try {
    return {
      name,
      ...(await withTemporarySession({ agent: name, env, signal: controller.signal }, (request) =>
        sendTestPrompt(agents, request),
      )),
    };
  } catch (error) {
    const signInDetails = error instanceof NotSignedInError && { signedOut: true, signIn: error.command };
    return { name, ok: false, error: messageOf(controller.signal.reason ?? error), ...signInDetails };
  } finally {
    timer.clear();
    signal?.removeEventListener('abort', stop);
  }
}
