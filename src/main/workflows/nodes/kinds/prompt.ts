import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { askOnce } from '../agent/conversation.ts';
import { commandPrompt, inlinePrompt, type Prompt } from '../agent/prompt-text.ts';
import { claimSession, keepSession } from '../agent/sessions.ts';

async function send(prompt: Prompt, context: NodeContext): Promise<NodeResult> {
  const { output, session } = await askOnce(prompt(), context, await claimSession(context));
  await keepSession(session, context);
  return { kind: 'completed', output, session };
}

export const runPrompt = (node: ParsedNode<'prompt'>, context: NodeContext) =>
  send(inlinePrompt(node.prompt, context), context);

export const runCommand = (node: ParsedNode<'command'>, context: NodeContext) =>
  send(commandPrompt(node.command, context), context);
