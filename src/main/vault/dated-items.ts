// What the briefs need of the open actions and the projects, without reading the words of every line.
import { isDay } from '../../shared/days.ts';
import type { Action } from '../../shared/vault/action.ts';
import type { Project } from '../../shared/vault/project.ts';
import { PROJECT_FOLDERS } from '../../shared/vault/project.ts';
import { sortInbox } from '../../shared/vault/rules.ts';
import { listOpenTasks, toActions } from './actions/queries.ts';
import { isUnreadable } from './catalog/file-content.ts';
import { compareTitles } from './catalog/project-index.ts';
import type { VaultView } from './catalog/view.ts';
import { datedUntilPattern } from './format/day-patterns.ts';
import { toProject } from './projects/queries.ts';

/** What has a date up to some day, or is waited for. */
export interface DatedItems {
  /** The open actions that are waiting, or are due or deferred until that day at the latest. In action order. */
  actions: Action[];
  /** The titles of their projects, by filename. */
  titles: Map<string, string>;
  /** The active projects that are due by that day, by title. */
  dueProjects: Project[];
  inboxCount: number;
}

/** Each from the first folder that has it. No folder is listed once all are found. */
export function readProjectTitles({ projects }: VaultView, filenames: ReadonlySet<string>): Map<string, string> {
  const titles = new Map<string, string>();
  for (const folder of PROJECT_FOLDERS) {
    if (titles.size === filenames.size) break;
    const found = projects.readHeads(folder, (filename) => filenames.has(filename) && !titles.has(filename));
    for (const { filename, title } of found.reverse()) titles.set(filename, title);
  }
  return titles;
}

export async function readDatedItems(view: VaultView, until: string): Promise<DatedItems> {
  const { lists, projects } = view;
  const isNear = (day: string | null) => day !== null && day <= until && isDay(day);
  const dated = datedUntilPattern(until);
  const listed = lists
    .load(lists.listFiles())
    .map((list) => (list.file.state === 'waiting' ? list : list.excerpt(dated)));
  lists.parse(listed);
  const legibleInbox = lists.read([lists.inbox]).filter((list) => !isUnreadable(list));
  const dueSoon = new Set(projects.readHeads('active').flatMap(({ filename, due }) => (isNear(due) ? filename : [])));
  const active = projects.read(['active'], (filename) => dueSoon.has(filename));

  const candidates = listOpenTasks(view, listed).filter(({ state, line }) => state === 'waiting' || dated.test(line));
  const inbox = sortInbox(toActions(view, listOpenTasks(view, legibleInbox)));
  // A deadline counts from the moment that it is written down, so in the inbox too.
  const actions = toActions(view, candidates)
    .concat(inbox)
    .filter(({ state, due, defer }) => state === 'waiting' || isNear(due) || isNear(defer));
  const titles = readProjectTitles(view, new Set(actions.flatMap(({ project }) => project ?? [])));
  await view.headCache.save();
  return {
    actions,
    titles,
    dueProjects: active
      .filter(({ due }) => isNear(due))
      .sort(compareTitles)
      .map((project) => toProject(view, project)),
    inboxCount: inbox.length,
  };
}
