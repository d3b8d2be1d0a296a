import { TarmacError } from '../../../shared/errors.ts';
import type { AgentSessionRef } from '../../../shared/run/events.ts';
import type { SessionRequest } from '../engine/agent-port.ts';
import { NodeError } from '../engine/errors.ts';
import { firstFencedBlock, parseJson } from '../format/json.ts';
import { chooseAgent } from '../format/models.ts';
import { compileFormat } from '../format/output-format.ts';
import { isAiNode } from '../format/schema.ts';
import { openAgentLog } from './agent-log.ts';
import type { NodeContext } from './context.ts';
import { takeTurn } from './turn.ts';

const CORRECTIONS = 3;

export type EarlierSession = AgentSessionRef & Pick<SessionRequest, 'branch'>;

export interface Conversation {
  session: AgentSessionRef;
  /** The agent's answer; with an `output_format`, the matching value as compact JSON. */
  ask(prompt: string): Promise<string>;
  close(): Promise<void>;
}

/** Starts the node's agent. It continues `earlier` if that session is the same agent's. */
export async function openConversation(context: NodeContext, earlier?: EarlierSession): Promise<Conversation> {
  const { vertex, log, workspace, agents, signal, emit } = context;
  const { node } = vertex;
  const roster = agents.roster();
  const { provider: agent, model } = chooseAgent(node, vertex.defaults, workspace.settings, roster.defaultAgent);
  if (!agent) throw new TarmacError('bad_config', `No agent is chosen. ${roster.advice}`);

  const warnings: string[] = [];
  const agentLog = openAgentLog(context.logFile);
  const session = await agents.open({
    agent,
    model,
    sessionId: earlier?.agent === agent ? earlier.id : undefined,
    branch: earlier?.branch,
    cwd: log.record.cwd,
    env: workspace.env,
    signal,
    onSpawn: workspace.ledger.add,
    warn: (message) => warnings.push(message),
    log: agentLog,
  });

  async function say(prompt: string): Promise<string> {
    for (const message of warnings.splice(0)) await emit({ type: 'node_warning', data: { message } });
    return takeTurn(session, prompt, context, agentLog);
  }
  const format = isAiNode(node) ? node.output_format : undefined;
  return {
    session: { agent, id: session.id },
    ask: format ? (prompt) => askForJson(say, prompt, format) : say,
    close: () => session.close(),
  };
}

export async function askOnce(prompt: string, context: NodeContext, earlier?: EarlierSession) {
  const { session, ask, close } = await openConversation(context, earlier);
  return { session, output: await ask(prompt).finally(close) };
}

function jsonIn(answer: string): unknown {
  const braced = answer.slice(Math.max(0, answer.indexOf('{')), answer.lastIndexOf('}') + 1);
  for (const candidate of [answer, firstFencedBlock(answer), braced]) {
    const value = parseJson(candidate);
    if (value !== undefined) return value;
  }
  return undefined;
}

async function askForJson(say: Conversation['ask'], prompt: string, format: Record<string, unknown>): Promise<string> {
  const problemWith = await compileFormat(format);
  const request = `Answer with one JSON value that matches this JSON Schema, and with nothing else:\n${JSON.stringify(format, null, 2)}`;
  let next = `${prompt}\n\n${request}`;
  for (let corrections = 0; ; corrections++) {
    const value = jsonIn(await say(next));
    const problem = value === undefined ? 'it holds no JSON' : problemWith(value);
    if (!problem) return JSON.stringify(value);
    if (corrections === CORRECTIONS)
      throw new NodeError(`${CORRECTIONS + 1} answers missed the output_format. The last: ${problem}`, 'FATAL');
    next = `That answer cannot be used: ${problem}.\n\n${request}`;
  }
}
