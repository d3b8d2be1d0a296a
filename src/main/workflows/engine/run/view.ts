import { pickAgentStep } from '../../../../shared/run/agent-use.ts';
import { listWaitingApprovals, type NodeProgress, type RunState } from '../../../../shared/run/state.ts';
import type { NodeState, RunSummary, RunView } from '../../../../shared/run/view.ts';
import { toWorktreeView } from '../../../../shared/run/worktree.ts';
import { getGraph } from '../../format/graph/graph.ts';
import { findResult } from './result.ts';
import type { Run } from './run.ts';
import { getRunMachine } from './run.ts';

/** A node that only waits for others is shown as paused when they are. */
function getDisplayState({ state, waiting, body }: NodeProgress, run: RunState): NodeState {
  if (!waiting) return state;
  if (waiting === 'children' || run.status === 'paused') return 'paused';
  const members = (body ?? []).flatMap((id) => run.nodes.get(id) ?? []).map((member) => getDisplayState(member, run));
  return members.includes('paused') && !members.includes('running') ? 'paused' : state;
}

function describe<Extra>({ record, state }: Run, extra: (progress: NodeProgress) => Extra) {
  const nodes = [...getGraph(record).vertices.values()].flatMap(({ id, node, dependsOn }) => {
    const progress = state.nodes.get(id);
    if (!progress) return [];
    const { error, startedAt, endedAt, iteration } = progress;
    const step = {
      state: getDisplayState(progress, state),
      ...extra(progress),
      error,
      kind: node.kind,
      dependsOn,
      group: progress.group,
      children: progress.children && [...progress.children].sort(([a], [b]) => a - b).map(([, { runId }]) => runId),
      startedAt,
      endedAt,
      iteration,
      ...pickAgentStep(progress),
    };
    return [[id, step] as const];
  });
  return {
    runId: record.id,
    workflow: record.workflow.name,
    status: state.status,
    error: state.error,
    cwd: record.cwd,
    ...toWorktreeView(record.worktree, state),
    host: getRunMachine({ record, state })?.host,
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
    approvals: listWaitingApprovals(state),
  };
}

export const toRunSummary = (run: Run): RunSummary => describe(run, () => ({}));

export const toRunView = (run: Run): RunView => ({
  ...describe(run, ({ output }) => ({ output })),
  returns: findResult(getGraph(run.record).top, run.state, run.record.workflow.returns).vertex?.id,
});
