import { agentStepOf } from '../../../../shared/run/agent-use.ts';
import { type NodeProgress, type RunState, waitingApprovals } from '../../../../shared/run/state.ts';
import type { NodeState, RunSummary, RunView } from '../../../../shared/run/view.ts';
import { worktreeViewOf } from '../../../../shared/run/worktree.ts';
import { graphOf } from '../../format/graph/graph.ts';
import { resultOf } from './result.ts';
import type { Run } from './run.ts';
import { machineOfRun } from './run.ts';

/** A node with no work of its own reads as paused when all that it waits for does. */
function shownState({ state, waiting, body }: NodeProgress, run: RunState): NodeState {
  if (!waiting) return state;
  if (waiting === 'children' || run.status === 'paused') return 'paused';
  const members = (body ?? []).flatMap((id) => run.nodes.get(id) ?? []).map((member) => shownState(member, run));
  return members.includes('paused') && !members.includes('running') ? 'paused' : state;
}

function describe<Extra>({ record, state }: Run, extra: (progress: NodeProgress) => Extra) {
  const nodes = [...graphOf(record).vertices.values()].flatMap(({ id, node, dependsOn }) => {
    const progress = state.nodes.get(id);
    if (!progress) return [];
    const { error, startedAt, endedAt, iteration } = progress;
    const step = {
      state: shownState(progress, state),
      ...extra(progress),
      error,
      kind: node.kind,
      dependsOn,
      group: progress.group,
      children: progress.children && [...progress.children].sort(([a], [b]) => a - b).map(([, { runId }]) => runId),
      startedAt,
      endedAt,
      iteration,
      ...agentStepOf(progress),
    };
    return [[id, step] as const];
  });
  return {
    runId: record.id,
    workflow: record.workflow.name,
    status: state.status,
    error: state.error,
    cwd: record.cwd,
    ...worktreeViewOf(record.worktree, state),
    host: machineOfRun({ record, state })?.host,
    onWorker: record.worker && true,
    parentRunId: record.parent?.runId,
    outcome: state.outcome,
    warnings: state.warnings ? [...(record.warnings ?? []), ...state.warnings] : record.warnings,
    origin: record.origin,
    createdAt: record.createdAt,
    endedAt: state.endedAt,
    settlingProblem: state.settlingProblem,
    report: state.report,
    nodes: Object.fromEntries(nodes),
    approvals: waitingApprovals(state),
  };
}

export const summaryOf = (run: Run): RunSummary => describe(run, () => ({}));

export const viewOf = (run: Run): RunView => ({
  ...describe(run, ({ output }) => ({ output })),
  returns: resultOf(graphOf(run.record).top, run.state, run.record.workflow.returns).vertex?.id,
});
