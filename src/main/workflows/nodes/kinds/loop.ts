import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getCommandFile } from '../../../../shared/run/kinds/node.ts';
import { formatLogPart } from '../../../../shared/run/log.ts';
import { appendLog } from '../../engine/execution/node-log.ts';
import { readJsonField } from '../../engine/execution/typed-output.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { getIterationVariables } from '../../engine/scheduling/node-scope.ts';
import { fillTemplate } from '../../engine/scheduling/values.ts';
import { type Conversation, openConversation } from '../agent/conversation.ts';
import { createCommandPrompt, createInlinePrompt } from '../agent/prompt-text.ts';
import { checkBashReferences } from './bash.ts';
import { decideAfterIteration, isLoopEndMet } from './iterations.ts';
import { stripSignals } from './until-signal.ts';

/** Each iteration is an event, so a loop keeps its place through a pause, a failure or a crash. */
export async function runLoop(node: ParsedNode<'loop'>, context: NodeContext): Promise<NodeResult> {
  const { loop } = node;
  const { progress, emit } = context;
  const command = getCommandFile(node);
  const prompt = command ? createCommandPrompt(command, context) : createInlinePrompt(loop.prompt ?? '', context);
  if (loop.until_bash) checkBashReferences(loop.until_bash, context);
  if (loop.interactive) fillTemplate(loop.gate_message ?? '', context.values());

  let conversation: Conversation | undefined;
  async function closeConversation() {
    await conversation?.close();
    conversation = undefined;
  }

  try {
    for (;;) {
      const last = progress.lastIteration;
      const stop = last && decideAfterIteration(last, loop, context);
      if (stop) return stop;

      const iteration = (last?.iteration ?? 0) + 1;
      const variables = getIterationVariables(progress, context.scope().variables);
      const text = prompt(variables);
      await emit({ type: 'loop_iteration_started', data: { iteration } });
      appendLog(context.logFile, formatLogPart({ kind: 'start', title: `Round ${iteration}` }));
      if (loop.fresh_context) await closeConversation();
      conversation ??= await openConversation(context, loop.fresh_context ? undefined : last?.session);
      const answer = await conversation.prompt(text);

      const met =
        (loop.until_field && readJsonField(answer, loop.until_field) === true) ||
        (await isLoopEndMet(answer, loop, context, variables));
      const output = node.output_format ? answer : stripSignals(answer, loop.until);
      await emit({ type: 'loop_iteration_completed', data: { iteration, output, met, session: conversation.session } });
    }
  } finally {
    await closeConversation();
  }
}
