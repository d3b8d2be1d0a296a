import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getRepetition } from '../../../../shared/run/kinds/node.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { fillTemplate } from '../../engine/scheduling/values.ts';
import { promptOnce } from '../agent/conversation.ts';
import { createInlinePrompt } from '../agent/prompt-text.ts';

const DEFAULT_MAX_REJECTIONS = 3;

export const cancelAsRejected = (nodeId: string, reason: string): NodeResult => ({
  kind: 'cancels',
  reason: reason ? `Rejected at '${nodeId}': ${reason}` : `Rejected at '${nodeId}'`,
});

/** Runs once to ask, and again for each answer. */
export async function runApproval({ approval }: ParsedNode<'approval'>, context: NodeContext): Promise<NodeResult> {
  const { message, capture_response, on_reject, decisions } = approval;
  const { answer, rejections } = context.progress;
  const maxRejections = on_reject ? (on_reject.max_attempts ?? DEFAULT_MAX_REJECTIONS) : 1;
  const isListed = (decision: string) => decisions?.some(({ id }) => id === decision) ?? false;

  if (answer) {
    const { decision, text } = answer;
    if (isListed(decision) && !(decision === 'reject' && answer.final))
      return { kind: 'completed', output: JSON.stringify({ decision, text }) };
    if (decision === 'approve') return { kind: 'completed', output: capture_response ? text || 'Approved' : '' };
    if (!on_reject || answer.final || rejections >= maxRejections) return cancelAsRejected(context.vertex.id, text);

    const { output } = await promptOnce(
      createInlinePrompt(on_reject.prompt, context)({ REJECTION_REASON: text || 'Rejected' }),
      context,
    );
    await context.emit({ type: 'rework_completed', data: { output } });
  }
  // In a group, a listed rejection sends the work round again, if there is an iteration left.
  const { group } = context.vertex.level;
  const hasIterationsLeft =
    (context.log.state.nodes.get(group?.id ?? '')?.iteration ?? 0) < (getRepetition(group?.node)?.max_iterations ?? 0);
  const revisable = rejections + 1 < maxRejections || (isListed('reject') && hasIterationsLeft);
  return {
    kind: 'paused',
    question: { kind: 'gate', message: fillTemplate(message.trim(), context.values()), revisable, decisions },
  };
}
