// The facts of the day, which the daily brief, `tarmac today` and the Today screen all show.
import { addDays } from '../../shared/days.ts';
import type { Today } from '../../shared/operations/briefs.ts';
import { SCHEDULE } from '../../shared/run/starters.ts';
import type { RunSummary } from '../../shared/run/view.ts';
import { Commitments, doneActions, earliestFirst, runsThatAre, type Sources } from './sources.ts';

const FOLLOW_UP_DAYS = 7;

const isStuck = ({ status }: RunSummary) => status === 'failed' || status === 'interrupted';

/** A schedule that fails each time is one trouble, so only its latest run is kept. */
function withoutRepeats(newestFirst: RunSummary[]): RunSummary[] {
  const seen = new Set<string>();
  return newestFirst.filter(
    ({ origin, workflow }) => origin.startedBy !== SCHEDULE || (!seen.has(workflow) && seen.add(workflow)),
  );
}

export async function readToday(sources: Sources): Promise<Today> {
  const open = await Commitments.read(sources);
  const { today } = open;
  const unfinished = await runsThatAre(sources, ['pending', 'running', 'paused', 'failed', 'interrupted']);
  const runs = unfinished.filter(({ parentRunId }) => !parentRunId);
  const asking = runs.filter(({ approvals }) => approvals.length > 0);
  const done = await doneActions(sources, { since: addDays(today, -1) });
  const longAgo = addDays(today, -FOLLOW_UP_DAYS);

  return {
    today,
    needsYou: [
      ...earliestFirst(asking, ({ approvals }) => approvals[0]?.requestedAt ?? null),
      ...withoutRepeats(runs.filter((run) => isStuck(run) && run.approvals.length === 0)),
    ],
    overdue: open.due((day) => day < today),
    dueToday: open.due((day) => day === today),
    backToday: open.where(
      ({ defer, state }) => defer === today || (defer !== null && defer < today && state === 'deferred'),
      'defer',
    ),
    followUp: open.where(
      ({ state, run, date, defer }) =>
        state === 'waiting' && !run && date !== null && date <= longAgo && (defer ?? today) <= today,
      'date',
    ),
    running: runs.filter((run) => !isStuck(run) && run.approvals.length === 0).reverse(),
    done: done.filter(({ completed }) => completed <= today).map((action) => open.entry(action)),
    inbox: open.inbox,
  };
}
