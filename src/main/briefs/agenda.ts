// What the daily and the weekly brief choose from: all that has a date or is waited for, and what was lately done.
import { addDays, isDay, localDay } from '../../shared/days.ts';
import type { Due, Entry } from '../../shared/operations/briefs.ts';
import type { ActionGroups } from '../../shared/operations/vault/action-queries.ts';
import type { Action } from '../../shared/vault/action.ts';
import { doneActions, earliestFirst, projectsIn, type Sources, unlessIllegible } from './sources.ts';

/** `days` counts back from today, which is one of them. */
export async function readAgenda(sources: Sources, days: number) {
  const today = localDay(sources.clock.now());
  const since = addDays(today, 1 - days);
  const { groups } = (await sources.ask('list_actions', { group_by: 'flat' })) as ActionGroups;
  const inbox = (await unlessIllegible(sources, sources.ask('list_inbox', {})))?.items ?? [];
  // A deadline counts from the moment that it is written down, so in the inbox too.
  const open = (groups[0]?.actions ?? [])
    .concat(inbox)
    .filter(({ due, defer, state }) => due || defer || state === 'waiting');
  const done = (await doneActions(sources, { since })).filter(({ completed }) => completed <= today);

  const active = await projectsIn(sources, { folder: 'active' });
  const titles = new Map(active.map(({ filename, title }) => [filename, title]));
  const untitled = [...open, ...done].flatMap(({ project }) => (project && !titles.has(project) ? project : []));
  const otherTitles = await sources.vault.projectTitles(new Set(untitled));
  const entry = <Given extends Action>(action: Given): Given & Entry => ({
    ...action,
    projectTitle: action.project && (titles.get(action.project) ?? otherTitles.get(action.project) ?? action.project),
  });

  const where = (isWanted: (action: Action) => boolean, orderBy: 'date' | 'due' | 'defer'): Entry[] =>
    earliestFirst(open.filter(isWanted), (action) => action[orderBy]).map(entry);

  function due(isWanted: (day: string) => boolean): Due {
    const projects = active.filter(({ due: day }) => day !== null && isWanted(day) && isDay(day));
    return {
      projects: earliestFirst(projects, (project) => project.due),
      actions: where(({ due: day }) => day !== null && isWanted(day), 'due'),
    };
  }

  return { today, since, inbox: inbox.length, done: done.map(entry), where, due };
}
