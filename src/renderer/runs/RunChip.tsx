import { links } from '../../shared/links.ts';
import { useQuery } from '../api/queries.ts';
import { Status, shownStatus } from '../ui/Status.tsx';
import { currentStep } from './progress.ts';
import './runs.css';

/** How a handed-off action is getting on. It leads to the approval if one waits, else to the run. */
export function RunChip({ runId }: { runId: string }) {
  const { data: run, error } = useQuery('get_run', { run_id: runId });
  if (!run) return error && <span className="meta">Run not on this machine</span>;
  const [approval] = run.approvals;
  return (
    <a
      className={approval ? 'run-chip asks' : 'run-chip'}
      href={approval ? links.approval({ ...approval, runId }) : links.run(runId)}
    >
      <Status state={shownStatus(run)} word={currentStep(run)} />
    </a>
  );
}
