import { GitBranch, Target } from 'lucide-react';
import { localDay } from '../../../shared/days.ts';
import { runTitle } from '../../../shared/run/title.ts';
import type { GoalItem } from '../../data/vault/items.ts';
import { formatDay, useToday } from '../../ui/time/dates.ts';
import { Elapsed } from '../../ui/time/Time.tsx';
import { FileButton } from '../files/FileButtons.tsx';
import { describeCurrentStep, listUnmerged } from '../run-status/progress.ts';
import { getDisplayStatus, Status } from '../run-status/Status.tsx';
import type { RunItem, WorktreeItem } from './list-item.ts';

const APPROVAL_LABELS = { gate: 'Approval', permission: 'Permission' };

export function RunItemRow({ run }: { run: RunItem }) {
  const state = getDisplayStatus(run);
  const [approval] = run.approvals;
  const reason = approval?.message ?? run.error ?? run.waitingFor ?? run.origin.action?.project?.title;
  return (
    <div className="row">
      <Status state={state} word={approval ? APPROVAL_LABELS[approval.kind] : describeCurrentStep(run)} />
      <span className="clipped">{runTitle(run)}</span>
      <span className="meta clipped row-aside">{reason}</span>
      <span className="row-end meta">{state === 'running' && <Elapsed from={run.createdAt} />}</span>
    </div>
  );
}

export function WorktreeRow({ worktree: { title, branch, unmerged, endedAt } }: { worktree: WorktreeItem }) {
  const today = useToday();

  return (
    <div className="row">
      <GitBranch className="tone-muted" />
      <span className="clipped">{title}</span>
      <span className="meta clipped row-aside">{branch}</span>
      <span className="row-end meta">
        <span>{unmerged && listUnmerged(unmerged).join(', ')}</span>
        {endedAt && formatDay(localDay(new Date(endedAt)), today)}
      </span>
    </div>
  );
}

export const GoalRow = ({ goal }: { goal: GoalItem }) => (
  <div className="row">
    <Target className="tone-muted" />
    <span className="clipped">{goal.title}</span>
    <span className="row-end">
      <span className="row-tools">
        <FileButton path={goal.path} />
      </span>
      {!goal.active && <span className="flag">Incubator</span>}
    </span>
  </div>
);
