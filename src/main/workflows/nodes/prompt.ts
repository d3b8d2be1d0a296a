import type { AgentSessionRef } from '../../../shared/run/events.ts';
import type { DagNode, NodeOf } from '../format/schema.ts';
import type { NodeContext, NodeResult } from './context.ts';
import { askOnce } from './conversation.ts';
import { commandPrompt, inlinePrompt, type Prompt } from './prompt-text.ts';

/** The session last completed in an unbroken series of one-node layers that leads to this node. */
function currentSession({ graph, vertex, log }: NodeContext): AgentSessionRef | undefined {
  for (let layer = vertex.layer; graph.layers[layer]?.length === 1; layer--) {
    const earlier = log.state.nodes.get(graph.layers[layer]?.[0]?.id ?? '');
    if (earlier?.state === 'completed' && earlier.session) return earlier.session;
  }
  return undefined;
}

async function send(node: DagNode, prompt: Prompt, context: NodeContext): Promise<NodeResult> {
  return {
    kind: 'completed',
    ...(await askOnce(prompt(), context, node.context === 'fresh' ? undefined : currentSession(context))),
  };
}

export const runPrompt = (node: NodeOf<'prompt'>, context: NodeContext) =>
  send(node, inlinePrompt(node.prompt, context), context);

export const runCommand = (node: NodeOf<'command'>, context: NodeContext) =>
  send(node, commandPrompt(node.command, context), context);
