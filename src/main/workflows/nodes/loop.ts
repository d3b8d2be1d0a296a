import type { Iteration } from '../../../shared/run/events.ts';
import { fill } from '../engine/values.ts';
import { commandOf, type NodeOf } from '../format/schema.ts';
import { rejectedAt } from './approval.ts';
import { checkBashReferences, execBash } from './bash.ts';
import type { NodeContext, NodeResult } from './context.ts';
import { type Conversation, openConversation } from './conversation.ts';
import { commandPrompt, inlinePrompt } from './prompt-text.ts';
import { meetsSignal, withoutSignals } from './signal.ts';

/** How the loop stops after an iteration, or undefined if it goes on. */
function stopAfter(
  last: Iteration,
  { id, loop }: NodeOf<'loop'>,
  { progress, values }: NodeContext,
): NodeResult | undefined {
  const { iteration, met, output, session } = last;
  if (!met && iteration >= loop.max_iterations) {
    return {
      kind: 'failed',
      error: `The loop reached its max iterations (${loop.max_iterations}) without its end being met`,
      restart: true,
    };
  }
  const asks = loop.interactive && (!met || iteration === 1);
  const { answer } = progress;
  if (asks && !answer) {
    const standing = met
      ? `Iteration ${iteration} met the end of the loop. Approve to accept it, or comment to go round again.`
      : `Iteration ${iteration} of ${loop.max_iterations} did not end the loop. Approve to go round again.`;
    const message = `${standing}\n\n${fill(loop.gate_message?.trim() ?? '', values({ LOOP_PREV_OUTPUT: output }))}`;
    return { kind: 'paused', question: { kind: 'gate', message, revisable: false } };
  }
  if (answer?.decision === 'reject') return rejectedAt(id, answer.text);
  return met && !answer?.text ? { kind: 'completed', output, session } : undefined;
}

/** Each iteration is an event, so a loop keeps its place through a pause, a failure or a crash. */
export async function runLoop(node: NodeOf<'loop'>, context: NodeContext): Promise<NodeResult> {
  const { loop } = node;
  const { progress, emit } = context;
  const command = commandOf(node);
  const prompt = command ? commandPrompt(command, context) : inlinePrompt(loop.prompt ?? '', context);
  if (loop.until_bash) checkBashReferences(loop.until_bash, context);
  if (loop.interactive) fill(loop.gate_message ?? '', context.values());

  let conversation: Conversation | undefined;
  async function hangUp() {
    await conversation?.close();
    conversation = undefined;
  }

  try {
    for (;;) {
      const last = progress.lastIteration;
      const stop = last && stopAfter(last, node, context);
      if (stop) return stop;

      const iteration = (last?.iteration ?? 0) + 1;
      const variables = {
        LOOP_PREV_OUTPUT: last?.output,
        LOOP_USER_INPUT: progress.answer && (progress.answer.text || 'Approved'),
      };
      const text = prompt(variables);
      await emit({ type: 'loop_iteration_started', data: { iteration } });
      if (loop.fresh_context) await hangUp();
      conversation ??= await openConversation(context, loop.fresh_context ? undefined : last?.session);
      const answer = await conversation.ask(text);

      let met = loop.until !== undefined && meetsSignal(answer, loop.until);
      if (!met && loop.until_bash) met = (await execBash(loop.until_bash, context, variables)).failure === undefined;
      const output = node.output_format ? answer : withoutSignals(answer, loop.until);
      await emit({ type: 'loop_iteration_completed', data: { iteration, output, met, session: conversation.session } });
    }
  } finally {
    await hangUp();
  }
}
