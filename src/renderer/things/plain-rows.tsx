import { GitBranch, Target } from 'lucide-react';
import { localDay } from '../../shared/days.ts';
import { runTitle } from '../../shared/run/title.ts';
import { currentStep, unmergedParts } from '../runs/progress.ts';
import { FileButton } from '../ui/CopyButton.tsx';
import { dayInWords, useToday } from '../ui/dates.ts';
import { Status, shownStatus } from '../ui/Status.tsx';
import { Elapsed } from '../ui/Time.tsx';
import type { GoalItem } from '../vault/items.ts';
import type { RunItem, WorktreeItem } from './things.ts';

const ASKS = { gate: 'Approval', permission: 'Permission' };

export function RunRow({ run }: { run: RunItem }) {
  const state = shownStatus(run);
  const [approval] = run.approvals;
  const why = approval?.message ?? run.error ?? run.waitingFor ?? run.origin.action?.project?.title;
  return (
    <div className="row">
      <Status state={state} word={approval ? ASKS[approval.kind] : currentStep(run)} />
      <span className="clipped">{runTitle(run)}</span>
      <span className="meta clipped row-aside">{why}</span>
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
        <span>{unmerged && unmergedParts(unmerged).join(', ')}</span>
        {endedAt && dayInWords(localDay(new Date(endedAt)), today)}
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
