import { GitBranch } from 'lucide-react';
import { links } from '../../../shared/links.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { describeCurrentStep, getRunLink } from './progress.ts';
import { getDisplayStatus, Status } from './Status.tsx';
import './run-status.css';

/** The status of a handed-off action's run. It links to the approval if one waits, else to the run. */
export function RunChip({ runId }: { runId: string }) {
  const { data: run, error } = useOperation('get_run', { run_id: runId });
  if (error?.code === 'not_found') return <span className="meta">Run not on this machine</span>;
  if (!run)
    return (
      error && (
        <a className="run-status-chip run-status-unreadable" href={links.run(runId)} title={error.message}>
          <span className="meta clipped">Run cannot be read: {error.message}</span>
        </a>
      )
    );
  return (
    <a
      className={run.approvals.length > 0 ? 'run-status-chip run-status-needs-you' : 'run-status-chip'}
      href={getRunLink(run)}
    >
      <Status state={getDisplayStatus(run)} word={describeCurrentStep(run)} />
    </a>
  );
}

/** Links a "Review and merge" action to the changes of its run. */
export function ReviewChip({ actionId }: { actionId: string }) {
  const runId = useOperation('list_action_runs', { id: actionId }).data?.runToReview;
  return (
    runId && (
      <a className="run-status-chip" href={links.run(runId, 'changes')}>
        <span className="status">
          <GitBranch />
          Review
        </span>
      </a>
    )
  );
}
