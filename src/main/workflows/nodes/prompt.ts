import type { NodeOf } from '../format/schema.ts';
import type { NodeContext, NodeResult } from './context.ts';
import { askOnce } from './conversation.ts';
import { commandPrompt, inlinePrompt, type Prompt } from './prompt-text.ts';
import { claimSession, keepSession } from './sessions.ts';

async function send(prompt: Prompt, context: NodeContext): Promise<NodeResult> {
  const { output, session } = await askOnce(prompt(), context, await claimSession(context));
  await keepSession(session, context);
  return { kind: 'completed', output, session };
}

export const runPrompt = (node: NodeOf<'prompt'>, context: NodeContext) =>
  send(inlinePrompt(node.prompt, context), context);

export const runCommand = (node: NodeOf<'command'>, context: NodeContext) =>
  send(commandPrompt(node.command, context), context);
