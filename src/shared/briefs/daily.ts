import type { Today } from '../operations/briefs.ts';
import { runTitle } from '../run/title.ts';
import type { RunSummary } from '../run/view.ts';
import {
  countDue,
  describeLocation,
  doneItem,
  dueItems,
  formatCounts,
  formatDue,
  formatFullDay,
  formatShortDay,
  waitingItem,
} from './items.ts';
import { type BriefOutline, MAX_SHOWN_BY_DEFAULT, type OutlineItem } from './outline.ts';

/** What must not be missed gets more room. */
const MAX_URGENT_SHOWN = 20;

const nodesInState = ({ nodes }: RunSummary, wanted: string) =>
  Object.entries(nodes).filter(([, { state }]) => state === wanted);

function describeTrouble(run: RunSummary): string {
  const [first, ...others] = run.approvals;
  if (first)
    return `${others.length > 0 ? `has ${others.length + 1} questions, and first ` : ''}asks: ${first.message}`;
  if (run.status === 'interrupted') return 'interrupted, and can be resumed';
  const [id, step] = nodesInState(run, 'failed')[0] ?? [];
  return `failed${id ? ` at ${id}` : ''}: ${step?.error ?? run.error}`;
}

function describeProgress(run: RunSummary): string {
  if (run.status === 'pending') return `queued for ${run.waitingFor}`;
  if (run.waitingFor) return `waits for ${run.waitingFor}`;
  const current = nodesInState(run, 'running').map(([id]) => id);
  const passed = nodesInState(run, 'completed').length + nodesInState(run, 'skipped').length;
  const steps = Object.keys(run.nodes).length;
  return `${current.length > 0 ? `at ${current.join(', ')}, ` : ''}step ${Math.min(passed + 1, steps)} of ${steps}`;
}

const runItem = (run: RunSummary, status: string): OutlineItem => ({
  text: runTitle(run),
  details: [status, run.origin.action?.project?.title],
  runId: run.runId,
});

export function dailyOutline(facts: Today): BriefOutline {
  const { today, needsYou, overdue, dueToday, backToday, followUp, running, done, inbox } = facts;
  const pressing = formatCounts(
    [needsYou.length, needsYou.length === 1 ? 'run needs you' : 'runs need you'],
    [countDue(overdue), 'overdue'],
    [countDue(dueToday), 'due today'],
  );
  const lessUrgent = formatCounts(
    [backToday.length, 'back today'],
    [followUp.length, 'to follow up'],
    [inbox, 'in the inbox'],
  );
  return {
    title: formatFullDay(today),
    summary: [pressing || 'Nothing is due.', lessUrgent && `Also ${lessUrgent}`, facts.vaultProblem, facts.runsProblem]
      .filter(Boolean)
      .join(' '),
    sections: [
      {
        heading: 'Needs you',
        maxShown: MAX_URGENT_SHOWN,
        items: needsYou.map((run) => runItem(run, describeTrouble(run))),
      },
      { heading: 'Overdue', maxShown: MAX_URGENT_SHOWN, items: dueItems(overdue, (due) => formatDue(due, today)) },
      { heading: 'Due today', maxShown: MAX_URGENT_SHOWN, items: dueItems(dueToday, () => undefined) },
      {
        heading: 'Back today',
        items: backToday.toReversed().map((action) => ({
          text: action.text,
          details: [
            action.defer && action.defer < today && `since ${formatShortDay(action.defer, today)}`,
            action.state !== 'deferred' && describeLocation(action),
            action.projectTitle,
          ],
        })),
      },
      {
        heading: 'Follow up',
        items: followUp.slice(0, MAX_SHOWN_BY_DEFAULT).map((action) => waitingItem(action, today)),
        total: followUp.length,
      },
      { heading: 'Running', items: running.map((run) => runItem(run, describeProgress(run))) },
      {
        heading: 'Done',
        items: done.slice(0, MAX_SHOWN_BY_DEFAULT).map((action) => doneItem(action, today)),
        total: done.length,
      },
    ],
  };
}
