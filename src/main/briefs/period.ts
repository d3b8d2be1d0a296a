// What the daily and the weekly brief choose from: all that has a date or is waited for, and what was lately done.
import { addDays, localDay } from '../../shared/days.ts';
import type { BriefAction } from '../../shared/operations/briefs.ts';
import type { Action } from '../../shared/vault/action.ts';
import { type BriefSources, listDoneActions } from './sources.ts';

/** `days` counts back from today, which is one of them. No date later than `daysAhead` from today is read. */
export async function readPeriod(sources: BriefSources, days: number, daysAhead = 0) {
  const today = localDay(sources.clock.now());
  const since = addDays(today, 1 - days);
  const { actions: open, titles, dueProjects, inboxCount } = await sources.vault.datedItems(addDays(today, daysAhead));
  const done = (await listDoneActions(sources, { since })).filter(({ completed }) => completed <= today);

  const untitled = done.flatMap(({ project }) => (project && !titles.has(project) ? project : []));
  const otherTitles = await sources.vault.projectTitles(new Set(untitled));
  const withTitle = <Given extends Action>(action: Given): Given & BriefAction =>
    Object.assign(action, {
      projectTitle: action.project && (titles.get(action.project) ?? otherTitles.get(action.project) ?? action.project),
    });
  return {
    today,
    since,
    inbox: inboxCount,
    done: done.map(withTitle),
    actions: open.map(withTitle),
    projects: dueProjects,
  };
}
