// A run's state is a fold of its events and nothing else.
import { applyAgentEvent, pickAgentStep } from './agent-use.ts';
import { applyChildEvent, listChildren, queueRelay } from './children.ts';
import { ENDED_STATUSES, type NewEvent, type RunEvent, STATUS_AFTER } from './events.ts';
import { applySharingEvent } from './sharing.ts';
import type { NodeProgress, RunState, SchedulerState } from './state.ts';
import type { NodeState } from './view.ts';
import { applyWorktreeEvent } from './worktree.ts';

// Never spread this first in an object: V8 gives each `{ ...first, more }` a class of its own, which doubles the
// cost of a fold.
const createUnstartedNode = (): NodeProgress => ({ state: 'pending', output: '', rejections: 0 });

export function createInitialState(
  outline: readonly Pick<NodeProgress & { id: string }, 'id' | 'group' | 'body'>[],
): RunState {
  const nodes = new Map(outline.map(({ id, group, body }) => [id, { group, body, ...createUnstartedNode() }]));
  return { status: 'pending', seq: 0, drive: 0, settled: false, nodes, decisions: [] };
}

/** Resets a node and its body to unstarted. Its cost is kept, and so is whether it was ever cut short. */
function resetNode(state: RunState, id: string, kept: (node: NodeProgress) => Partial<NodeProgress>): void {
  const node = state.nodes.get(id);
  if (!node) return;
  if (node.givesOutcome) state.outcome = undefined;
  const { group, body, cutShort } = node;
  state.nodes.set(id, { group, body, cutShort, ...pickAgentStep(node), ...createUnstartedNode(), ...kept(node) });
  for (const member of node.body ?? []) resetNode(state, member, () => ({}));
}

const pickHistory = ({ last, previous }: NodeProgress) => ({ last, previous });

function resume(state: RunState, { again = [], doubted = [] }: { again?: string[]; doubted?: string[] }): void {
  state.error = undefined;
  // Its holder may now have to wait for a node that needs the turn itself.
  state.turn = undefined;
  const finished = new Set<string | undefined>();
  for (const [id, node] of state.nodes) {
    // A completed group keeps its body as it was left. A group always comes before its body.
    if (finished.has(node.group) || (node.body && node.state === 'completed')) finished.add(id);
    else if (node.state !== 'completed')
      Object.assign(node, {
        state: 'pending',
        error: undefined,
        blocking: undefined,
        endedAt: undefined,
        approval: undefined,
        waiting: undefined,
      });
  }
  for (const child of listChildren(state))
    if (child.ending !== 'completed') Object.assign(child, { phase: 'due', asking: new Map() });
  for (const id of again) resetNode(state, id, pickHistory);
  for (const id of doubted) Object.assign(state.nodes.get(id) ?? {}, { doubted: true });
}

/** Changes `state` in place, so that folding a long run takes time in step with its length. */
export function applyEvent(state: RunState, event: RunEvent): void {
  state.seq = event.seq;
  const status = STATUS_AFTER[event.type];
  if (status && status !== state.status) {
    if (status === 'running') state.drive += 1;
    state.status = status;
    state.settled = false;
    state.settlingProblem = undefined;
    state.endedAt = ENDED_STATUSES.includes(status) ? event.at : undefined;
  }
  applySharingEvent(state, event);
  if (event.nodeId === undefined) applyRunEvent(state, event);
  else applyNodeEvent(state, event);
}

function applyRunEvent(state: RunState, event: RunEvent): void {
  const change = (from: NodeState[], to: Partial<NodeProgress>) => {
    for (const node of state.nodes.values())
      if (from.includes(node.state)) Object.assign(node, to, { approval: undefined, waiting: undefined });
  };
  switch (event.type) {
    case 'workflow_resumed':
      resume(state, event.data);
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
    case 'children_stirred':
      for (const child of listChildren(state)) child.needsRecheck = true;
      break;
    case 'settling_failed':
      state.settlingProblem = event.data.error;
      break;
    case 'settled':
      state.settlingProblem = undefined;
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
  const end = (outcome: Partial<NodeProgress>) => {
    Object.assign(node, outcome, { endedAt: event.at, approval: undefined, waiting: undefined });
    const { last, output } = node;
    const same = last?.state === node.state && last.output === output;
    node.last = { state: node.state, output, seq: event.seq, changed: same ? last.changed : event.seq };
    if (state.turn?.nodeId === event.nodeId) state.turn = undefined;
  };
  switch (event.type) {
    case 'node_started':
      node.state = 'running';
      if (event.data.attempt === 1) node.startedAt = event.at;
      break;
    case 'node_continued':
      Object.assign(node, { state: 'running', waiting: undefined });
      break;
    case 'node_waiting':
      node.waiting = event.data.on;
      break;
    case 'node_confirmed':
      node.doubted = undefined;
      break;
    case 'node_reopened':
      resetNode(state, event.nodeId, pickHistory);
      break;
    case 'node_warning':
      node.cutShort ||= event.data.cutShort;
      if (event.data.ofRun) state.warnings = [...new Set(state.warnings).add(event.data.message)];
      break;
    case 'node_completed':
      end({ state: 'completed', output: event.data.output, session: event.data.session, answer: undefined });
      break;
    case 'node_failed':
      end({ state: 'failed', error: event.data.error, blocking: event.data.blocking });
      if (event.data.restart) Object.assign(node, { iteration: undefined, lastIteration: undefined });
      break;
    case 'node_skipped':
      end({ state: 'skipped' });
      for (const nodeId of node.body ?? []) applyNodeEvent(state, { ...event, nodeId });
      break;
    case 'approval_requested':
      node.approval = { nodeId: event.nodeId, ...event.data, request: event.seq, requestedAt: event.at };
      if (event.data.kind === 'gate') node.state = 'paused';
      break;
    case 'approval_received': {
      const { child, ...answer } = event.data;
      const asked = child ? queueRelay(node, answer, child) : node.approval;
      if (!asked) break;
      const { nodeId, kind, message, request, revisable, rule } = asked;
      state.decisions.push({ nodeId, kind, message, request, revisable, rule, ...answer, at: event.at });
      if (child) break;
      node.approval = undefined;
      if (kind !== 'gate') break;
      node.answer = answer;
      node.answered = request;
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
      for (const id of node.body ?? [])
        resetNode(state, id, ({ state, output }) => (event.data.iteration > 1 ? { previous: { state, output } } : {}));
      break;
    case 'loop_iteration_completed':
      Object.assign(node, { lastIteration: event.data, answer: undefined });
      break;
    case 'session_continued':
      node.continued = { ...event.data, seq: event.seq };
      break;
    case 'outcome_given':
      node.givesOutcome = true;
      state.outcome = event.data.outcome;
      break;
    case 'child_started':
    case 'child_asked':
    case 'child_withdrew':
    case 'child_answered':
    case 'child_paused':
    case 'child_ended':
      applyChildEvent(state, node, event);
      break;
    default:
      applyAgentEvent(node, event);
  }
}

/** How things will stand after a node's last events. Only that node is copied, and `state` is left as it is. */
export function previewState(state: RunState, ending: readonly NewEvent[]): SchedulerState {
  const next = { ...state, nodes: new Map<string, NodeProgress>() };
  for (const event of ending) {
    const node = event.nodeId === undefined ? undefined : state.nodes.get(event.nodeId);
    if (event.nodeId && node && !next.nodes.has(event.nodeId)) next.nodes.set(event.nodeId, { ...node });
    applyEvent(next, { seq: next.seq + 1, at: '', ...event });
  }
  return {
    cancelReason: next.cancelReason,
    turn: next.turn,
    nodes: { get: (id) => next.nodes.get(id) ?? state.nodes.get(id) },
  };
}
