import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { promptOnce } from '../agent/conversation.ts';
import { createCommandPrompt, createInlinePrompt, type PromptBuilder } from '../agent/prompt-text.ts';
import { claimSession, saveSession } from '../agent/sessions.ts';

async function send(prompt: PromptBuilder, context: NodeContext): Promise<NodeResult> {
  const { output, session } = await promptOnce(prompt(), context, await claimSession(context));
  await saveSession(session, context);
  return { kind: 'completed', output, session };
}

export const runPrompt = (node: ParsedNode<'prompt'>, context: NodeContext) =>
  send(createInlinePrompt(node.prompt, context), context);

export const runCommand = (node: ParsedNode<'command'>, context: NodeContext) =>
  send(createCommandPrompt(node.command, context), context);
