import type { Today } from '../../shared/operations/briefs.ts';
import { runTitle } from '../../shared/run/title.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import { countOf, doneItem, dueItems, dueWords, fullDay, placeOf, shortDay, tally, waitingItem } from './items.ts';
import { type Item, MAX_USUALLY_SHOWN, type Outline } from './outline.ts';

/** What must not be missed gets more room. */
const MOST_URGENT = 20;

const stepsThatAre = ({ nodes }: RunSummary, wanted: string) =>
  Object.entries(nodes).filter(([, { state }]) => state === wanted);

function troubleWith(run: RunSummary): string {
  const [first, ...others] = run.approvals;
  if (first)
    return `${others.length > 0 ? `has ${others.length + 1} questions, and first ` : ''}asks: ${first.message}`;
  if (run.status === 'interrupted') return 'interrupted, and can be resumed';
  const [id, step] = stepsThatAre(run, 'failed')[0] ?? [];
  return `failed${id ? ` at ${id}` : ''}: ${step?.error ?? run.error}`;
}

function progressOf(run: RunSummary): string {
  if (run.status === 'pending') return `queued for ${run.waitingFor}`;
  if (run.waitingFor) return `waits for ${run.waitingFor}`;
  const current = stepsThatAre(run, 'running').map(([id]) => id);
  const passed = stepsThatAre(run, 'completed').length + stepsThatAre(run, 'skipped').length;
  const steps = Object.keys(run.nodes).length;
  return `${current.length > 0 ? `at ${current.join(', ')}, ` : ''}step ${Math.min(passed + 1, steps)} of ${steps}`;
}

const runItem = (run: RunSummary, standing: string): Item => ({
  text: runTitle(run),
  details: [standing, run.origin.action?.project?.title],
  runId: run.runId,
});

export function dailyOutline(facts: Today): Outline {
  const { today, needsYou, overdue, dueToday, backToday, followUp, running, done, inbox } = facts;
  const pressing = tally(
    [needsYou.length, needsYou.length === 1 ? 'run needs you' : 'runs need you'],
    [countOf(overdue), 'overdue'],
    [countOf(dueToday), 'due today'],
  );
  const besides = tally([backToday.length, 'back today'], [followUp.length, 'to follow up'], [inbox, 'in the inbox']);
  return {
    title: fullDay(today),
    summary: [pressing || 'Nothing is due.', besides && `Also ${besides}`, facts.vaultProblem, facts.runsProblem]
      .filter(Boolean)
      .join(' '),
    sections: [
      { heading: 'Needs you', most: MOST_URGENT, items: needsYou.map((run) => runItem(run, troubleWith(run))) },
      { heading: 'Overdue', most: MOST_URGENT, items: dueItems(overdue, (due) => dueWords(due, today)) },
      { heading: 'Due today', most: MOST_URGENT, items: dueItems(dueToday, () => undefined) },
      {
        heading: 'Back today',
        items: backToday.toReversed().map((action) => ({
          text: action.text,
          details: [
            action.defer && action.defer < today && `since ${shortDay(action.defer, today)}`,
            action.state !== 'deferred' && placeOf(action),
            action.projectTitle,
          ],
        })),
      },
      {
        heading: 'Follow up',
        items: followUp.slice(0, MAX_USUALLY_SHOWN).map((action) => waitingItem(action, today)),
        total: followUp.length,
      },
      { heading: 'Running', items: running.map((run) => runItem(run, progressOf(run))) },
      {
        heading: 'Done',
        items: done.slice(0, MAX_USUALLY_SHOWN).map((action) => doneItem(action, today)),
        total: done.length,
      },
    ],
  };
}
