// What the daily and the weekly brief choose from: all that has a date or is waited for, and what was lately done.
import { sortEarliestFirst } from '../../shared/collections.ts';
import { addDays, localDay } from '../../shared/days.ts';
import type { Due, Entry } from '../../shared/operations/briefs.ts';
import type { Action } from '../../shared/vault/action.ts';
import { doneActions, type Sources } from './sources.ts';

/** `days` counts back from today, which is one of them. No date later than `daysAhead` from today is read. */
export async function readAgenda(sources: Sources, days: number, daysAhead = 0) {
  const today = localDay(sources.clock.now());
  const since = addDays(today, 1 - days);
  const { actions: open, titles, dueProjects, inboxCount } = await sources.vault.agenda(addDays(today, daysAhead));
  const done = (await doneActions(sources, { since })).filter(({ completed }) => completed <= today);

  const untitled = done.flatMap(({ project }) => (project && !titles.has(project) ? project : []));
  const otherTitles = await sources.vault.projectTitles(new Set(untitled));
  const entry = <Given extends Action>(action: Given): Given & Entry =>
    Object.assign(action, {
      projectTitle: action.project && (titles.get(action.project) ?? otherTitles.get(action.project) ?? action.project),
    });

  const where = (isWanted: (action: Action) => boolean, orderBy: 'date' | 'due' | 'defer'): Entry[] =>
    sortEarliestFirst(open.filter(isWanted), (action) => action[orderBy]).map(entry);

  function due(isWanted: (day: string) => boolean): Due {
    const projects = dueProjects.filter(({ due: day }) => day !== null && isWanted(day));
    return {
      projects: sortEarliestFirst(projects, (project) => project.due),
      actions: where(({ due: day }) => day !== null && isWanted(day), 'due'),
    };
  }

  return { today, since, inbox: inboxCount, done: done.map(entry), where, due };
}
