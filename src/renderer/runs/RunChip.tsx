import { GitBranch } from 'lucide-react';
import { links } from '../../shared/links.ts';
import { useQuery } from '../api/queries.ts';
import { Status, shownStatus } from '../ui/Status.tsx';
import { currentStep, linkOfRun } from './progress.ts';
import { useLatestRuns } from './use-latest-runs.ts';
import './runs.css';

/** How a handed-off action is getting on. It leads to the approval if one waits, else to the run. */
export function RunChip({ runId }: { runId: string }) {
  const { data: run, error } = useQuery('get_run', { run_id: runId });
  if (error?.code === 'not_found') return <span className="meta">Run not on this machine</span>;
  if (!run)
    return (
      error && (
        <a className="run-chip unreadable" href={links.run(runId)} title={error.message}>
          <span className="meta clipped">Run cannot be read: {error.message}</span>
        </a>
      )
    );
  return (
    <a className={run.approvals.length > 0 ? 'run-chip asks' : 'run-chip'} href={linkOfRun(run)}>
      <Status state={shownStatus(run)} word={currentStep(run)} />
    </a>
  );
}

/** For an action that names a run's branch, as the one to review and merge it does. It leads to the changes. */
export function BranchChip({ branch }: { branch: string }) {
  const run = useLatestRuns()?.find((one) => one.branch === branch);
  return (
    run &&
    !run.landed && (
      <a className="run-chip" href={links.run(run.runId, 'changes')}>
        <span className="status">
          <GitBranch />
          Review
        </span>
      </a>
    )
  );
}
