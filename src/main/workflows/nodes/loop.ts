import { logPart } from '../../../shared/run/log.ts';
import { iterationVariables } from '../engine/sight.ts';
import { fill } from '../engine/values.ts';
import { commandOf, type NodeOf } from '../format/schema.ts';
import { checkBashReferences } from './bash.ts';
import type { NodeContext, NodeResult } from './context.ts';
import { type Conversation, openConversation } from './conversation.ts';
import { endsLoop, stopAfter } from './iterations.ts';
import { appendLog } from './node-log.ts';
import { commandPrompt, inlinePrompt } from './prompt-text.ts';
import { withoutSignals } from './signal.ts';
import { fieldOf } from './typed-output.ts';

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
      const stop = last && stopAfter(last, loop, context);
      if (stop) return stop;

      const iteration = (last?.iteration ?? 0) + 1;
      const variables = iterationVariables(progress, context.sight().variables);
      const text = prompt(variables);
      await emit({ type: 'loop_iteration_started', data: { iteration } });
      appendLog(context.logFile, logPart({ kind: 'start', title: `Round ${iteration}` }));
      if (loop.fresh_context) await hangUp();
      conversation ??= await openConversation(context, loop.fresh_context ? undefined : last?.session);
      const answer = await conversation.ask(text);

      const met =
        (loop.until_field && fieldOf(answer, loop.until_field) === true) ||
        (await endsLoop(answer, loop, context, variables));
      const output = node.output_format ? answer : withoutSignals(answer, loop.until);
      await emit({ type: 'loop_iteration_completed', data: { iteration, output, met, session: conversation.session } });
    }
  } finally {
    await hangUp();
  }
}
