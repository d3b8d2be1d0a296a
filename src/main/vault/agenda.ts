// What the briefs need of the open actions and the projects, without reading the words of every line.
import { isDay } from '../../shared/days.ts';
import { PROJECT_FOLDERS } from '../../shared/vault/project.ts';
import { actionsOf, oldestFirst, openTasks } from './actions/queries.ts';
import { byTitle } from './catalog/projects.ts';
import { isIllegible } from './catalog/source.ts';
import type { View } from './catalog/view.ts';
import { datedUntil } from './format/day-patterns.ts';
import { toProject } from './projects/queries.ts';
import type { Agenda } from './types.ts';

/** Each from the first folder that has it. No folder is listed once all are found. */
export function titlesOf({ projects }: View, filenames: ReadonlySet<string>): Map<string, string> {
  const titles = new Map<string, string>();
  for (const folder of PROJECT_FOLDERS) {
    if (titles.size === filenames.size) break;
    const found = projects.heads(folder, (filename) => filenames.has(filename) && !titles.has(filename));
    for (const { filename, title } of found.reverse()) titles.set(filename, title);
  }
  return titles;
}

export async function agenda(view: View, until: string): Promise<Agenda> {
  const { lists, projects } = view;
  const isNear = (day: string | null) => day !== null && day <= until && isDay(day);
  const dated = datedUntil(until);
  const listed = lists
    .load(lists.places())
    .map((list) => (list.place.state === 'waiting' ? list : list.excerpt(dated)));
  lists.parsed(listed);
  const legibleInbox = lists.read([lists.inbox]).filter((list) => !isIllegible(list));
  const dueSoon = new Set(projects.heads('active').flatMap(({ filename, due }) => (isNear(due) ? filename : [])));
  const active = projects.read(['active'], (filename) => dueSoon.has(filename));

  const candidates = openTasks(view, listed).filter(({ state, line }) => state === 'waiting' || dated.test(line));
  const inbox = oldestFirst(actionsOf(view, openTasks(view, legibleInbox)));
  // A deadline counts from the moment that it is written down, so in the inbox too.
  const actions = actionsOf(view, candidates)
    .concat(inbox)
    .filter(({ state, due, defer }) => state === 'waiting' || isNear(due) || isNear(defer));
  const titles = titlesOf(view, new Set(actions.flatMap(({ project }) => project ?? [])));
  await view.savedHeads.save();
  return {
    actions,
    titles,
    dueProjects: active
      .filter(({ due }) => isNear(due))
      .sort(byTitle)
      .map((project) => toProject(view, project)),
    inboxCount: inbox.length,
  };
}
