import type { AgentSessionRef } from '../../../../shared/run/events.ts';
import { getOptions } from '../../../../shared/run/kinds/node.ts';
import type { SessionRequest } from '../../engine/ports/agent-port.ts';
import { NodeError } from '../../engine/ports/errors.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import { compileFormat } from '../../format/inspection/output-format.ts';
import { compactJson, firstFencedBlock, parseJson } from '../../format/syntax/json.ts';
import { openSpeaker } from './open-session.ts';

const CORRECTIONS = 3;

export interface EarlierSession extends AgentSessionRef, Pick<SessionRequest, 'branch' | 'usual'> {
  /** Its running total, as far as it is known. */
  costUsd?: number;
}

export interface Conversation {
  readonly session: AgentSessionRef;
  /** The agent's answer; with an `output_format`, the matching value as compact JSON. */
  ask(prompt: string): Promise<string>;
  close(): Promise<void>;
}

/** Starts the node's agent. It continues `earlier` if that session is the same agent's. */
export async function openConversation(context: NodeContext, earlier?: EarlierSession): Promise<Conversation> {
  let speaker = await openSpeaker(context, earlier);
  let isCancelled = false;

  async function say(prompt: string): Promise<string> {
    // A cancelled turn may still be running in the agent, and only the agent's exit is sure to end it.
    if (isCancelled) {
      await speaker.close();
      speaker = await openSpeaker(context, speaker.ref());
    }
    const { text, cutShort } = await speaker.say(prompt);
    isCancelled = cutShort;
    return text;
  }
  const format = getOptions(context.vertex.node).output_format;
  return {
    get session() {
      return speaker.ref();
    },
    ask: (prompt) => (format ? askForJson(say, speaker.preface + prompt, format) : say(speaker.preface + prompt)),
    close: () => speaker.close(),
  };
}

export async function askOnce(prompt: string, context: NodeContext, earlier?: EarlierSession) {
  const conversation = await openConversation(context, earlier);
  const output = await conversation.ask(prompt).finally(conversation.close);
  return { session: conversation.session, output };
}

function jsonIn(answer: string): string | undefined {
  const braced = answer.slice(Math.max(0, answer.indexOf('{')), answer.lastIndexOf('}') + 1);
  return [answer, firstFencedBlock(answer), braced].find((candidate) => parseJson(candidate) !== undefined);
}

async function askForJson(say: Conversation['ask'], prompt: string, format: Record<string, unknown>): Promise<string> {
  const problemWith = await compileFormat(format);
  const request = `Answer with one JSON value that matches this JSON Schema, and with nothing else:\n${JSON.stringify(format, null, 2)}`;
  let next = `${prompt}\n\n${request}`;
  for (let corrections = 0; ; corrections++) {
    const json = jsonIn(await say(next));
    const problem = json === undefined ? 'it holds no JSON' : problemWith(parseJson(json));
    if (json !== undefined && !problem) return compactJson(json);
    if (corrections === CORRECTIONS)
      throw new NodeError(`${CORRECTIONS + 1} answers missed the output_format. The last: ${problem}`, 'FATAL');
    next = `That answer cannot be used: ${problem}.\n\n${request}`;
  }
}
