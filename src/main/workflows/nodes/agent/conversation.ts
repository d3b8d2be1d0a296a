import type { AgentSessionRef } from '../../../../shared/run/events.ts';
import { getOptions } from '../../../../shared/run/kinds/node.ts';
import type { SessionRequest } from '../../engine/ports/agent-port.ts';
import { NodeError } from '../../engine/ports/errors.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { compileFormat } from '../../format/inspection/output-format.ts';
import { compactJson, findFencedBlock, parseJson } from '../../format/syntax/json.ts';
import { openNodeSession } from './open-session.ts';

const MAX_CORRECTIONS = 3;

export interface EarlierSession extends AgentSessionRef, Pick<SessionRequest, 'branch' | 'usual'> {
  /** Its running total, as far as it is known. */
  costUsd?: number;
}

export interface Conversation {
  readonly session: AgentSessionRef;
  /** The agent's answer; with an `output_format`, the matching value as compact JSON. */
  prompt(prompt: string): Promise<string>;
  close(): Promise<void>;
}

/** Starts the node's agent. It continues `earlier` if that session is the same agent's. */
export async function openConversation(context: NodeContext, earlier?: EarlierSession): Promise<Conversation> {
  let session = await openNodeSession(context, earlier);
  let isCancelled = false;

  async function send(prompt: string): Promise<string> {
    // A cancelled turn may still be running in the agent, and only the agent's exit is sure to end it.
    if (isCancelled) {
      await session.close();
      session = await openNodeSession(context, session.ref());
    }
    const { text, cutShort } = await session.say(prompt);
    isCancelled = cutShort;
    return text;
  }
  const format = getOptions(context.vertex.node).output_format;
  return {
    get session() {
      return session.ref();
    },
    prompt: (prompt) =>
      format ? promptForJson(send, session.preface + prompt, format) : send(session.preface + prompt),
    close: () => session.close(),
  };
}

export async function promptOnce(prompt: string, context: NodeContext, earlier?: EarlierSession) {
  const conversation = await openConversation(context, earlier);
  const output = await conversation.prompt(prompt).finally(conversation.close);
  return { session: conversation.session, output };
}

function findJson(answer: string): string | undefined {
  const braced = answer.slice(Math.max(0, answer.indexOf('{')), answer.lastIndexOf('}') + 1);
  return [answer, findFencedBlock(answer), braced].find((candidate) => parseJson(candidate) !== undefined);
}

async function promptForJson(
  send: Conversation['prompt'],
  prompt: string,
  format: Record<string, unknown>,
): Promise<string> {
  const findProblem = await compileFormat(format);
  const request = `Answer with one JSON value that matches this JSON Schema, and with nothing else:\n${JSON.stringify(format, null, 2)}`;
  let next = `${prompt}\n\n${request}`;
  for (let corrections = 0; ; corrections++) {
    const json = findJson(await send(next));
    const problem = json === undefined ? 'it holds no JSON' : findProblem(parseJson(json));
    if (json !== undefined && !problem) return compactJson(json);
    if (corrections === MAX_CORRECTIONS)
      throw new NodeError(`${MAX_CORRECTIONS + 1} answers missed the output_format. The last: ${problem}`, 'FATAL');
    next = `That answer cannot be used: ${problem}.\n\n${request}`;
  }
}
