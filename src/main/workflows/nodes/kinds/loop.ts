import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getCommandFile } from '../../../../shared/run/kinds/node.ts';
import { logPart } from '../../../../shared/run/log.ts';
import { appendLog } from '../../engine/execution/node-log.ts';
import { fieldOf } from '../../engine/execution/typed-output.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { iterationVariables } from '../../engine/scheduling/node-scope.ts';
import { fill } from '../../engine/scheduling/values.ts';
import { type Conversation, openConversation } from '../agent/conversation.ts';
import { commandPrompt, inlinePrompt } from '../agent/prompt-text.ts';
import { checkBashReferences } from './bash.ts';
import { endsLoop, stopAfter } from './iterations.ts';
import { withoutSignals } from './until-signal.ts';

/** Each iteration is an event, so a loop keeps its place through a pause, a failure or a crash. */
export async function runLoop(node: ParsedNode<'loop'>, context: NodeContext): Promise<NodeResult> {
  const { loop } = node;
  const { progress, emit } = context;
  const command = getCommandFile(node);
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
