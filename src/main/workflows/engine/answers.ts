import { TarmacError } from '../../../shared/errors.ts';
import type { Remember } from '../../../shared/run/agent-use.ts';
import { listChildQuestions } from '../../../shared/run/children.ts';
import { type ApprovalAnswer, LIVE_STATUSES, type NewEvent } from '../../../shared/run/events.ts';
import { listWaitingApprovals, type RunState } from '../../../shared/run/state.ts';
import type { Approval } from '../../../shared/run/view.ts';

export interface AnswerRequest {
  decision: string;
  text?: string;
  final?: boolean;
  remember?: Remember;
  /** Needed when several approvals wait. */
  nodeId?: string;
  /** Binds the answer to the question that the person saw. */
  request?: number;
}

/** The approval that an answer is for. Throws if there is none, or more than one. */
export function findApproval(state: RunState, { decision, nodeId, request, remember }: AnswerRequest): Approval {
  const refuse = (reason: string) => new TarmacError('wrong_status', reason);
  if (!LIVE_STATUSES.includes(state.status)) {
    const advice = state.status === 'interrupted' || state.status === 'failed' ? ' Resume it first.' : '';
    throw refuse(`The run is ${state.status}, so it takes no answer.${advice}`);
  }

  const waiting = listWaitingApprovals(state);
  const names = waiting.map((approval) => approval.nodeId).join(', ');
  const [approval, another] = waiting.filter(
    (approval) => approval.nodeId === (nodeId ?? approval.nodeId) && approval.request === (request ?? approval.request),
  );
  if (!approval && request !== undefined)
    throw refuse('That question has been answered elsewhere, or replaced by another.');
  if (!approval)
    throw refuse(
      names
        ? `'${nodeId}' is not waiting for an answer. These are: ${names}.`
        : 'The run is not waiting for an answer.',
    );
  if (another) throw new TarmacError('invalid_input', `Several approvals wait: ${names}. Choose one with --node.`);

  const offered = new Set(['approve', 'reject', ...(approval.decisions ?? []).map(({ id }) => id)]);
  if (!offered.has(decision))
    throw new TarmacError('invalid_input', `'${approval.nodeId}' takes one of: ${[...offered].join(', ')}.`);
  if (remember && approval.rule === undefined)
    throw new TarmacError(
      'invalid_input',
      `The answer to '${approval.nodeId}' cannot be remembered. Only that to an agent's named command or tool can.`,
    );
  return approval;
}

/** The event for an answer. One to a child's question goes to the node that started the child, to be passed down. */
export function createAnswerEvent(
  state: RunState,
  approval: Approval,
  { decision, text = '', final, remember }: AnswerRequest,
): NewEvent {
  const data: ApprovalAnswer = { decision, text, ...(final && { final }), ...(remember && { remember }) };
  for (const [nodeId, node] of approval.runId ? state.nodes : []) {
    const child = listChildQuestions(node).find((question) => question.approval === approval)?.child;
    if (child) return { type: 'approval_received', nodeId, data: { ...data, child } };
  }
  return { type: 'approval_received', nodeId: approval.nodeId, data };
}
