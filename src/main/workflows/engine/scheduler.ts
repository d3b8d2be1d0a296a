// What happens next in a run, from its graph and its state alone. With no clock, store or process in here,
// starting, resuming, going on after an answer and recovering from a crash are one path.
import { messageOf } from '../../../shared/errors.ts';
import type { NewEvent, NodeHappening } from '../../../shared/run/events.ts';
import type { NodeProgress, RunState, Standing } from '../../../shared/run/state.ts';
import type { NodeState } from '../../../shared/run/view.ts';
import { evaluate, parseCondition } from '../format/condition.ts';
import type { Inputs } from '../format/inputs.ts';
import type { DagNode } from '../format/schema.ts';
import type { Graph, Vertex } from './graph.ts';
import { outputsSeenBy, valueReader } from './values.ts';

const LONGEST_QUOTED_ERROR = 300;

export function checkTriggerRule(
  { depends_on = [], trigger_rule = 'all_success' }: Pick<DagNode, 'depends_on' | 'trigger_rule'>,
  outputs: Pick<ReadonlyMap<string, { state: NodeState }>, 'get'>,
): 'run' | 'skip' {
  const states = depends_on.map((id) => outputs.get(id)?.state);
  const rules = {
    all_success: states.every((state) => state === 'completed'),
    one_success: states.includes('completed'),
    none_failed_min_one_success: states.includes('completed') && !states.includes('failed'),
    all_done: true,
  };
  return states.length === 0 || rules[trigger_rule] ? 'run' : 'skip';
}

function releasesDependents(node: NodeProgress | undefined): boolean {
  return node?.state === 'completed' || node?.state === 'skipped' || (node?.state === 'failed' && !node.blocking);
}

function judge(vertex: Vertex, graph: Graph, state: Standing, inputs: Inputs): NodeHappening[] {
  const { node, waitsFor } = vertex;
  const progress = state.nodes.get(node.id);
  if (progress?.state === 'paused' && !progress.approval) return [{ type: 'node_continued', data: {} }];
  if (progress?.state !== 'pending' || !waitsFor.every((id) => releasesDependents(state.nodes.get(id)))) return [];

  const skip = (reason: string): NodeHappening => ({ type: 'node_skipped', data: { reason } });
  if (checkTriggerRule(node, state.nodes) === 'skip')
    return [skip(`its dependencies do not meet ${node.trigger_rule ?? 'all_success'}`)];
  if (node.when !== undefined) {
    try {
      const { result, problem } = evaluate(
        parseCondition(node.when),
        valueReader({ outputOf: outputsSeenBy(vertex, graph, state), inputs }),
      );
      if (problem)
        return [{ type: 'node_warning', data: { message: `when: ${problem}` } }, skip('its condition makes no sense')];
      if (!result) return [skip('its condition is false')];
    } catch (error) {
      return [{ type: 'node_failed', data: { error: messageOf(error) } }];
    }
  }
  return [{ type: 'node_started', data: { attempt: 1 } }];
}

/** The nodes to start, continue, skip or fail now. `candidates` need only name those that an event could have freed. */
export function nextSteps(
  graph: Graph,
  state: Standing,
  inputs: Inputs,
  candidates: Iterable<string> = graph.vertices.keys(),
): NewEvent[] {
  if (state.cancelReason !== undefined) return [];
  return [...candidates].flatMap((nodeId) => {
    const vertex = graph.vertices.get(nodeId);
    return vertex ? judge(vertex, graph, state, inputs).map((happening) => ({ ...happening, nodeId })) : [];
  });
}

/** How a run ends when its process stops early, or has died. */
export function stoppedEarly({ cancelReason }: RunState): NewEvent {
  return cancelReason === undefined
    ? { type: 'workflow_interrupted', data: {} }
    : { type: 'workflow_cancelled', data: { error: cancelReason } };
}

/** How a run stops once no node is at work and `nextSteps` has none. */
export function conclusion(state: RunState): NewEvent {
  if (state.cancelReason !== undefined) return stoppedEarly(state);
  const nodes = [...state.nodes];
  if (nodes.some(([, node]) => node.state === 'paused')) return { type: 'workflow_paused', data: {} };

  const failures = nodes
    .filter(([, node]) => node.state === 'failed')
    .map(([id, { error = '' }]) => `'${id}' failed: ${shorten(error)}`);
  if (failures.length > 0) return { type: 'workflow_failed', data: { error: failures.join('\n') } };
  if (nodes.some(([, node]) => node.state === 'completed')) return { type: 'workflow_completed', data: {} };
  return { type: 'workflow_failed', data: { error: 'No node completed: every one was skipped' } };
}

const shorten = (text: string) =>
  text.length > LONGEST_QUOTED_ERROR ? `${text.slice(0, LONGEST_QUOTED_ERROR)}…` : text;
