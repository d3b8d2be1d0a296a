// What a loop and a group do between two iterations.
import type { Iteration } from '../../../../shared/run/events.ts';
import type { Repetition } from '../../../../shared/run/kinds/value-schemas.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { fillTemplate } from '../../engine/scheduling/values.ts';
import type { Variables } from '../../format/syntax/references.ts';
import { cancelAsRejected } from './approval.ts';
import { execBash } from './bash.ts';
import { hasSignal } from './until-signal.ts';

export async function isLoopEndMet(
  answer: string,
  { until, until_bash }: Repetition,
  context: NodeContext,
  variables: Variables,
): Promise<boolean> {
  if (until !== undefined && hasSignal(answer, until)) return true;
  return until_bash !== undefined && (await execBash(until_bash, context, variables)).failure === undefined;
}

/** How the loop stops after an iteration, or undefined if it goes on. */
export function decideAfterIteration(
  last: Iteration,
  loop: Repetition,
  { vertex, progress, values }: NodeContext,
): NodeResult | undefined {
  const { iteration, met, output, session } = last;
  if (!met && iteration >= loop.max_iterations) {
    return {
      kind: 'failed',
      error: `The loop reached its max iterations (${loop.max_iterations}) without its end being met`,
      restart: true,
    };
  }
  const asks = loop.interactive && (!met || (iteration === 1 && !loop.signal_completes));
  const { answer } = progress;
  if (asks && !answer) {
    const status = met
      ? `Iteration ${iteration} met the end of the loop. Approve to accept it, or comment to go round again.`
      : `Iteration ${iteration} of ${loop.max_iterations} did not end the loop. Approve to go round again.`;
    const message = `${status}\n\n${fillTemplate(loop.gate_message?.trim() ?? '', values({ LOOP_PREV_OUTPUT: output }))}`;
    return { kind: 'paused', question: { kind: 'gate', message, revisable: false } };
  }
  if (answer?.decision === 'reject') return cancelAsRejected(vertex.id, answer.text);
  return met && !answer?.text ? { kind: 'completed', output, session } : undefined;
}
