import { agentStepOf } from '../../../shared/run/agent-use.ts';
import { type NodeProgress, waitingApprovals } from '../../../shared/run/state.ts';
import type { RunSummary, RunView } from '../../../shared/run/view.ts';
import { worktreeViewOf } from '../../../shared/run/worktree.ts';
import { kindOf } from '../format/schema.ts';
import type { Run } from './ports.ts';

function describe<Extra>({ record, state }: Run, extra: (progress: NodeProgress) => Extra) {
  const nodes = record.workflow.nodes.flatMap((node) => {
    const progress = state.nodes.get(node.id);
    if (!progress) return [];
    const { error, startedAt, endedAt, iteration } = progress;
    const step = {
      state: progress.state,
      ...extra(progress),
      error,
      kind: kindOf(node),
      dependsOn: node.depends_on ?? [],
    };
    return [[node.id, { ...step, startedAt, endedAt, iteration, ...agentStepOf(progress) }] as const];
  });
  return {
    runId: record.id,
    workflow: record.workflow.name,
    status: state.status,
    error: state.error,
    cwd: record.cwd,
    ...worktreeViewOf(record.worktree, state),
    origin: record.origin,
    createdAt: record.createdAt,
    endedAt: state.endedAt,
    report: state.report,
    nodes: Object.fromEntries(nodes),
    approvals: waitingApprovals(state),
  };
}

export const summaryOf = (run: Run): RunSummary => describe(run, () => ({}));

export const viewOf = (run: Run): RunView => describe(run, ({ output }) => ({ output }));
