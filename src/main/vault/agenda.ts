// What the briefs need of the open actions and the projects, without reading the words of every line.
import { isDay } from '../../shared/days.ts';
import { actionsOf, oldestFirst, openTasks } from './actions/queries.ts';
import { byTitle } from './catalog/projects.ts';
import { isIllegible } from './catalog/source.ts';
import type { View } from './catalog/view.ts';
import { datedUntil } from './format/day-patterns.ts';
import { toProject } from './projects/queries.ts';
import type { Agenda } from './types.ts';

export function titlesOf({ projects }: View, filenames: ReadonlySet<string>): Map<string, string> {
  const found = projects.read(undefined, (filename) => filenames.has(filename));
  return new Map(found.reverse().map(({ filename, title }) => [filename, title]));
}

export function agenda(view: View, until: string): Agenda {
  const { lists, projects } = view;
  const isNear = (day: string | null) => day !== null && day <= until && isDay(day);
  const dated = datedUntil(until);
  const listed = lists
    .load(lists.places())
    .map((list) => (list.place.state === 'waiting' ? list : list.excerpt(dated)));
  lists.parsed(listed);
  const legibleInbox = lists.read([lists.inbox]).filter((list) => !isIllegible(list));
  const active = projects.read(['active']);

  const candidates = openTasks(view, listed).filter(({ state, line }) => state === 'waiting' || dated.test(line));
  const inbox = oldestFirst(actionsOf(view, openTasks(view, legibleInbox)));
  // A deadline counts from the moment that it is written down, so in the inbox too.
  const actions = actionsOf(view, candidates)
    .concat(inbox)
    .filter(({ state, due, defer }) => state === 'waiting' || isNear(due) || isNear(defer));
  return {
    actions,
    titles: titlesOf(view, new Set(actions.flatMap(({ project }) => project ?? []))),
    dueProjects: active
      .filter(({ due }) => isNear(due))
      .sort(byTitle)
      .map((project) => toProject(view, project)),
    inboxCount: inbox.length,
  };
}
