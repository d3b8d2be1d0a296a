// A run's state is a fold of its events and nothing else.
import { type AgentProgress, applyAgentEvent } from './agent-use.ts';
import {
  type AgentSessionRef,
  type Answer,
  ENDED_STATUSES,
  type Iteration,
  LIVE_STATUSES,
  type NewEvent,
  type RunEvent,
  STATUS_AFTER,
} from './events.ts';
import type { Approval, NodeState, RunStatus } from './view.ts';
import { applyWorktreeEvent, type WorktreeProgress } from './worktree.ts';

export interface NodeProgress extends AgentProgress {
  state: NodeState;
  output: string;
  error?: string;
  startedAt?: string;
  endedAt?: string;
  session?: AgentSessionRef;
  blocking?: boolean;
  cutShort?: boolean;
  approval?: Approval;
  /** A gate's answer, kept until the node has acted on it, so that a crash cannot lose it. */
  answer?: Answer;
  rejections: number;
  rework?: string;
  iteration?: number;
  lastIteration?: Iteration;
}

export interface Decision
  extends Answer,
    Pick<Approval, 'nodeId' | 'kind' | 'message' | 'request' | 'revisable' | 'rule'> {
  at: string;
}

export interface RunState extends WorktreeProgress {
  status: RunStatus;
  seq: number;
  /** Rises each time a process takes the run on, so that an earlier driver can tell it has been replaced. */
  drive: number;
  error?: string;
  cancelReason?: string;
  endedAt?: string;
  /** Whether the hand-off has been seen to since the run last ended. */
  settled: boolean;
  report?: string;
  nodes: Map<string, NodeProgress>;
  decisions: Decision[];
}

export function initialState(nodeIds: readonly string[]): RunState {
  const nodes = new Map(
    nodeIds.map((id): [string, NodeProgress] => [id, { state: 'pending', output: '', rejections: 0 }]),
  );
  return { status: 'pending', seq: 0, drive: 0, settled: false, nodes, decisions: [] };
}

/** Changes `state` in place, so that folding a long run takes time in step with its length. */
export function applyEvent(state: RunState, event: RunEvent): void {
  state.seq = event.seq;
  const status = STATUS_AFTER[event.type];
  if (status && status !== state.status) {
    if (status === 'running') state.drive += 1;
    state.status = status;
    state.settled = false;
    state.endedAt = ENDED_STATUSES.includes(status) ? event.at : undefined;
  }
  if (event.nodeId === undefined) applyRunEvent(state, event);
  else applyNodeEvent(state, event);
}

function applyRunEvent(state: RunState, event: RunEvent): void {
  const change = (from: NodeState[], to: Partial<NodeProgress>) => {
    for (const node of state.nodes.values())
      if (from.includes(node.state)) Object.assign(node, to, { approval: undefined });
  };
  switch (event.type) {
    case 'workflow_resumed':
      state.error = undefined;
      change(['paused', 'failed', 'skipped'], {
        state: 'pending',
        error: undefined,
        blocking: undefined,
        endedAt: undefined,
      });
      break;
    case 'workflow_interrupted':
      change(['running'], { state: 'pending' });
      break;
    case 'workflow_failed':
      state.error = event.data.error;
      break;
    case 'workflow_cancelled':
      state.error = event.data.error;
      change(['running', 'paused'], { state: 'failed', error: event.data.error, endedAt: event.at });
      break;
    case 'cancel_requested':
      state.cancelReason ??= event.data.reason;
      break;
    case 'settled':
      state.settled = true;
      state.report = event.data.report;
      break;
    default:
      applyWorktreeEvent(state, event);
  }
}

function applyNodeEvent(state: RunState, event: Extract<RunEvent, { nodeId: string }>): void {
  const node = state.nodes.get(event.nodeId);
  if (!node) return;
  const end = (how: Partial<NodeProgress>) => Object.assign(node, how, { endedAt: event.at, approval: undefined });
  switch (event.type) {
    case 'node_started':
      node.state = 'running';
      if (event.data.attempt === 1) node.startedAt = event.at;
      break;
    case 'node_continued':
      node.state = 'running';
      break;
    case 'node_warning':
      node.cutShort ||= event.data.cutShort;
      break;
    case 'node_completed':
      end({ state: 'completed', output: event.data.output, session: event.data.session, answer: undefined });
      break;
    case 'node_failed':
      end({ state: 'failed', error: event.data.error, blocking: event.data.blocking });
      if (event.data.restart) node.lastIteration = undefined;
      break;
    case 'node_skipped':
      end({ state: 'skipped' });
      break;
    case 'approval_requested':
      node.approval = { nodeId: event.nodeId, ...event.data, request: event.seq, requestedAt: event.at };
      if (event.data.kind === 'gate') node.state = 'paused';
      break;
    case 'approval_received': {
      if (!node.approval) break;
      const { nodeId, kind, message, request, revisable, rule } = node.approval;
      state.decisions.push({ nodeId, kind, message, request, revisable, rule, ...event.data, at: event.at });
      node.approval = undefined;
      if (kind !== 'gate') break;
      node.answer = event.data;
      if (event.data.decision === 'reject') node.rejections += 1;
      break;
    }
    case 'approval_withdrawn':
      node.approval = undefined;
      break;
    case 'rework_completed':
      Object.assign(node, { rework: event.data.output, answer: undefined });
      break;
    case 'loop_iteration_started':
      node.iteration = event.data.iteration;
      break;
    case 'loop_iteration_completed':
      Object.assign(node, { lastIteration: event.data, answer: undefined });
      break;
    default:
      applyAgentEvent(node, event);
  }
}

/** As much of a state as decides the next step. */
export type Standing = Pick<RunState, 'cancelReason'> & { nodes: Pick<RunState['nodes'], 'get'> };

/** How things will stand after a node's last events. Only that node is copied, and `state` is left as it is. */
export function foreseen(state: RunState, ending: readonly NewEvent[]): Standing {
  const next = { ...state, nodes: new Map<string, NodeProgress>() };
  for (const event of ending) {
    const node = event.nodeId === undefined ? undefined : state.nodes.get(event.nodeId);
    if (event.nodeId && node) next.nodes.set(event.nodeId, { ...node });
    applyEvent(next, { seq: next.seq + 1, at: '', ...event });
  }
  return { cancelReason: next.cancelReason, nodes: { get: (id) => next.nodes.get(id) ?? state.nodes.get(id) } };
}

/** The questions that can be answered now, oldest first. */
export function waitingApprovals({ status, cancelReason, nodes }: RunState): Approval[] {
  if (!LIVE_STATUSES.includes(status) || cancelReason !== undefined) return [];
  return [...nodes.values()].flatMap(({ approval }) => approval ?? []).sort((a, b) => a.request - b.request);
}

export const completedOutputs = ({ nodes }: RunState): Map<string, string> =>
  new Map([...nodes].filter(([, { state }]) => state === 'completed').map(([id, { output }]) => [id, output]));
