// Decides what happens next in a run, from its graph and its state alone. Since it is pure, starting, resuming,
// answering and recovering from a crash all take the same path.

import { messageOf } from '../../../../shared/errors.ts';
import { needsAttention } from '../../../../shared/run/children.ts';
import type { NewEvent, NodeEvent } from '../../../../shared/run/events.ts';
import type { CommonFields } from '../../../../shared/run/kinds/fields.ts';
import { isDriven } from '../../../../shared/run/sharing.ts';
import type { NodeProgress, RunState, SchedulerState } from '../../../../shared/run/state.ts';
import type { NodeState } from '../../../../shared/run/view.ts';
import { isFirstInInclude, type NodeLevel, type NodeSite, type Vertex } from '../../format/graph/graph.ts';
import { evaluateParsedCondition, parseCondition } from '../../format/syntax/condition.ts';
import type { Run } from '../run/run.ts';
import type { RunGraph } from './graph.ts';
import { getSiteScope, type RunSnapshot } from './node-scope.ts';
import { createValueReader } from './values.ts';

const MAX_QUOTED_ERROR_CHARS = 300;

export function checkTriggerRule(
  { depends_on = [], trigger_rule = 'all_success' }: Pick<CommonFields, 'depends_on' | 'trigger_rule'>,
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
  return (
    node?.state === 'skipped' ||
    (node?.state === 'completed' && !node.doubted) ||
    (node?.state === 'failed' && !node.blocking)
  );
}

function isUnblocked(id: string, { waitsFor }: RunGraph, { nodes }: SchedulerState): boolean {
  for (const other of waitsFor.get(id) ?? []) if (!releasesDependents(nodes.get(other))) return false;
  return true;
}

/** Whether nothing in a group's body is at work, waits for a person, or can still start. */
export const isBodyFinished = ({ members }: NodeLevel, graph: RunGraph, state: SchedulerState): boolean =>
  members.every(({ id }) => {
    const { state: now, doubted } = state.nodes.get(id) ?? {};
    return now === 'pending' || doubted ? !isUnblocked(id, graph, state) : now !== 'running' && now !== 'paused';
  });

function canContinue(
  { body }: Vertex,
  { waiting, children }: NodeProgress,
  graph: RunGraph,
  state: SchedulerState,
): boolean {
  if (body) return isBodyFinished(body, graph, state);
  if (waiting === 'turn' && !state.turn) return true;
  return [...(children?.values() ?? [])].some((child) => child.phase === 'paused' && needsAttention(child));
}

const skip = (reason: string): NodeEvent => ({ type: 'node_skipped', data: { reason } });

/**
 * The events that skip or fail a node because of the trigger rule or the `when` at `site`. Undefined if it may
 * run.
 */
function checkConditions(
  site: NodeSite,
  reader: Vertex,
  snapshot: RunSnapshot,
  whose: string,
): NodeEvent[] | undefined {
  const { trigger_rule, when } = site.node;
  if (checkTriggerRule({ depends_on: site.dependencies, trigger_rule }, snapshot.state.nodes) === 'skip')
    return [skip(`${whose} dependencies do not meet ${trigger_rule ?? 'all_success'}`)];
  if (when === undefined) return undefined;
  try {
    const { result, problem } = evaluateParsedCondition(
      parseCondition(when),
      createValueReader(getSiteScope(site, reader, snapshot)),
    );
    if (problem)
      return [
        { type: 'node_warning', data: { message: `when: ${problem}` } },
        skip(`${whose} condition makes no sense`),
      ];
    return result ? undefined : [skip(`${whose} condition is false`)];
  } catch (error) {
    return [{ type: 'node_failed', data: { error: messageOf(error) } }];
  }
}

function decideNode(vertex: Vertex, graph: RunGraph, snapshot: RunSnapshot): NodeEvent[] {
  const { id, level, guards, dependsOn } = vertex;
  const { state } = snapshot;
  const progress = state.nodes.get(id);
  if (!progress || (level.group && state.nodes.get(level.group.id)?.waiting !== 'body')) return [];
  if (
    progress.waiting ? canContinue(vertex, progress, graph, state) : progress.state === 'paused' && !progress.approval
  )
    return [{ type: 'node_continued', data: {} }];
  if ((progress.state !== 'pending' && !progress.doubted) || !isUnblocked(id, graph, state)) return [];

  const hasChangedSince = (seq = 0) =>
    [...dependsOn, ...guards.flatMap(({ dependencies }) => dependencies)].some(
      (other) => (state.nodes.get(other)?.last?.changed ?? 0) > seq,
    );
  if (progress.doubted)
    return [{ type: hasChangedSince(progress.last?.seq) ? 'node_reopened' : 'node_confirmed', data: {} }];
  // An answer from before a failure or a crash no longer counts if the resume changed what the gate depends on.
  if (vertex.node.kind === 'approval' && progress.answer && hasChangedSince(progress.answered))
    return [{ type: 'node_reopened', data: {} }];
  for (const include of guards) {
    const name = `'${include.node.id}'`;
    const verdict = checkConditions(include, include.first ?? vertex, snapshot, `for ${name}, the`);
    if (verdict) return isFirstInInclude(vertex, include) ? verdict : [skip(`${name} does not run`)];
  }
  return checkConditions(vertex, vertex, snapshot, 'its') ?? [{ type: 'node_started', data: { attempt: 1 } }];
}

/** The nodes to start, continue, skip or fail now. `candidates` need only name those that an event could have freed. */
export function decideNextSteps(
  graph: RunGraph,
  snapshot: RunSnapshot,
  candidates: Iterable<string> = graph.vertices.keys(),
): NewEvent[] {
  if (snapshot.state.cancelReason !== undefined) return [];
  return [...new Set(candidates)].flatMap((nodeId) => {
    const vertex = graph.vertices.get(nodeId);
    return vertex ? decideNode(vertex, graph, snapshot).map((event) => ({ ...event, nodeId })) : [];
  });
}

/**
 * The event that resumes a run. It lists the completed nodes that run again, and those that do if their inputs
 * change.
 */
export function createResumeEvent(graph: RunGraph, { nodes }: RunState): NewEvent {
  const again: string[] = [];
  const doubted: string[] = [];
  const open = new Set<string>();
  function walk({ layers }: NodeLevel): void {
    for (const { id, node, dependsOn, body } of layers.flat()) {
      if (nodes.get(id)?.state !== 'completed') {
        if (body) walk(body);
      } else if (node.always_run) again.push(id);
      else if (dependsOn.some((other) => open.has(other))) doubted.push(id);
      else continue;
      open.add(id);
    }
  }
  walk(graph.top);
  return {
    type: 'workflow_resumed',
    data: { ...(again.length > 0 && { again }), ...(doubted.length > 0 && { doubted }) },
  };
}

/**
 * A run that is being driven is asked to cancel, since its driver must stop the nodes first. Any other ends at
 * once.
 */
export function createCancelEvents(state: RunState, reason: string): NewEvent[] {
  if (state.status === 'completed' || state.status === 'cancelled') return [];
  return [
    isDriven(state)
      ? { type: 'cancel_requested', data: { reason } }
      : { type: 'workflow_cancelled', data: { error: reason } },
  ];
}

/** How a run ends when its process stops early, or has died. `handedBack` replaces the interruption. */
export function createStopEvent(run: Run, handedBack?: NewEvent): NewEvent {
  const { cancelReason } = run.state;
  if (cancelReason !== undefined) return { type: 'workflow_cancelled', data: { error: cancelReason } };
  return handedBack ?? { type: 'workflow_interrupted', data: {} };
}

/** How a run stops once no node is at work and `decideNextSteps` has none. */
export function createEndEvent(state: RunState): NewEvent {
  if (state.cancelReason !== undefined) return { type: 'workflow_cancelled', data: { error: state.cancelReason } };
  const nodes = [...state.nodes];
  if (nodes.some(([, node]) => node.state === 'paused' || node.waiting)) return { type: 'workflow_paused', data: {} };

  const failures = nodes
    .filter(([, node]) => node.state === 'failed' && !node.group)
    .map(([id, { error = '' }]) => `'${id}' failed: ${shorten(error)}`);
  if (failures.length > 0) return { type: 'workflow_failed', data: { error: failures.join('\n') } };
  if (nodes.some(([, node]) => node.state === 'completed')) return { type: 'workflow_completed', data: {} };
  return { type: 'workflow_failed', data: { error: 'No node completed: every one was skipped' } };
}

const shorten = (text: string) =>
  text.length > MAX_QUOTED_ERROR_CHARS ? `${text.slice(0, MAX_QUOTED_ERROR_CHARS)}…` : text;
