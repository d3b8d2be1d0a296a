import { groupBy } from '../../../shared/collections.ts';
import { type Page, paged, type Take, takeFromGroups } from '../../../shared/contracts/paging.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import type { ActionsByProject } from '../../../shared/operations/vault/action-queries.ts';
import { type Action, LIST_STATES } from '../../../shared/vault/action.ts';
import { contextOf, type List, prepareActions, type Task, toAction } from '../catalog/list.ts';
import { asContext } from '../catalog/lists.ts';
import { byTitle, LIVE_FOLDERS } from '../catalog/projects.ts';
import type { View } from '../catalog/view.ts';
import { doneSince } from '../format/day-patterns.ts';
import { ascending, fold, sortedBy } from '../format/text.ts';
import { areaOf } from '../projects/areas.ts';
import { doneDateOf } from './finish.ts';
import { asFilename } from './names.ts';

type Filters = Omit<InputOf<'list_actions'>, 'group_by'>;

/** Many times quicker than `flat` for long arrays. */
const joined = (groups: Task[][]) => ([] as Task[]).concat(...groups);

export const openTasks = ({ lists }: View, read = lists.read()): Task[] => joined(read.map(({ open }) => open));

export function actionsOf({ pacer, isProject }: View, tasks: Task[]): Action[] {
  pacer.finish(prepareActions(tasks, isProject));
  return tasks.map((task) => toAction(task, isProject));
}

export const isTagged =
  ({ isProject }: View, filename: string) =>
  (task: Task) =>
    task.mayHold(filename) && task.parts(isProject).projects.includes(filename);

const wantedProject = ({ filter_project: name }: Filters) => (name?.trim() ? asFilename(name) : undefined);

function narrow(view: View, tasks: Task[], filters: Filters): Task[] {
  const { include_states: states, filter_context: contextName } = filters;
  const project = wantedProject(filters);
  const context = contextName?.trim() && asContext(contextName.trim());
  let kept = tasks;
  if (states) {
    const wanted = new Set<string>(states);
    kept = kept.filter(({ state }) => wanted.has(state));
  }
  if (project !== undefined) kept = kept.filter(isTagged(view, project));
  if (!context) return kept;
  return kept.filter((task) => {
    const parts = task.parts(view.isProject);
    return contextOf(task, parts) === context || parts.contexts.includes(context);
  });
}

const GROUP_NAMES = { active: 'Active Projects', incubator: 'Incubator Projects' };

function byProject(view: View, tasks: Task[], only?: string): ActionsByProject {
  view.pacer.finish(prepareActions(tasks, view.isProject));
  const tagsOf = (task: Task) => (only ? [only] : [...new Set(task.parts(view.isProject).projects)]);
  const tagged = groupBy(
    tasks.flatMap((task) => tagsOf(task).map((tag) => ({ tag, task }))),
    ({ tag }) => tag,
  );
  const placed = new Set<Task>();

  const groups = LIVE_FOLDERS.flatMap((folder) => {
    const files = view.projects.read([folder], (filename) => tagged.has(filename)).sort(byTitle);
    const projects = files.map((project) => {
      const own = (tagged.get(project.filename) ?? []).map(({ task }) => task);
      for (const task of own) placed.add(task);
      const states = LIST_STATES.map((state) => ({
        state,
        actions: own.filter((task) => task.state === state).map((task) => toAction(task, view.isProject)),
      }));
      return {
        project_name: project.title,
        project_filename: project.filename,
        project_folder: folder,
        project_area: areaOf(view, project),
        states: states.filter(({ actions }) => actions.length > 0),
      };
    });
    return projects.length > 0 ? [{ group_name: GROUP_NAMES[folder], projects }] : [];
  });
  return {
    groups,
    unassigned: tasks.filter((task) => !placed.has(task)).map((task) => toAction(task, view.isProject)),
  };
}

function takeByProject({ groups, unassigned }: ActionsByProject, take: Take): ActionsByProject {
  return {
    groups: takeFromGroups(groups, 'projects', (projects) =>
      takeFromGroups(projects, 'states', (states) => takeFromGroups(states, 'actions', take)),
    ),
    unassigned: take(unassigned),
  };
}

export function list(
  view: View,
  { group_by, limit, offset, ...filters }: InputOf<'list_actions'>,
): OutputOf<'list_actions'> {
  const tasks = narrow(view, openTasks(view), filters);
  return paged({ limit, offset }, (take) => {
    if (group_by === 'project') return takeByProject(byProject(view, tasks, wantedProject(filters)), take);
    if (group_by === 'flat') return { groups: [{ group_name: 'All Actions', actions: actionsOf(view, take(tasks)) }] };
    const byContext = sortedBy([...groupBy(actionsOf(view, tasks), ({ context }) => context ?? '')], ([name]) => name);
    const groups = byContext.map(([group_name, actions]) => ({ group_name, actions }));
    return { groups: takeFromGroups(groups, 'actions', take) };
  });
}

export function search(
  view: View,
  { query, limit, offset, ...filters }: InputOf<'search_actions'>,
): OutputOf<'search_actions'> {
  const wanted = fold(query);
  const found = openTasks(view).filter((task) => task.foldedLine.includes(wanted));
  const matches = narrow(view, found, filters).map((task) => {
    const { id, text, state, context, project, line, file_path, line_number } = toAction(task, view.isProject);
    return { action_text: text, state, context, project, file: task.list.place.name, line, file_path, line_number, id };
  });
  return paged({ limit, offset }, (take) => ({ matches: take(matches) }));
}

/** An item typed without a date is as old as the one above it. */
export function oldestFirst<Item extends { date: string | null }>(items: Item[]): Item[] {
  let lastDate = '';
  const dated = items.map((item) => {
    lastDate = item.date ?? lastDate;
    return { item, date: lastDate };
  });
  return sortedBy(dated, ({ date }) => date).map(({ item }) => item);
}

export function inbox(view: View, page: Page): OutputOf<'list_inbox'> {
  const tasks = openTasks(view, view.lists.readWhole([view.lists.inbox]));
  return paged(page, (take) => ({ items: take(oldestFirst(actionsOf(view, tasks))) }));
}

const TICKED_BOX = /\[x\]/i;

/** The last answer for each list. A project's brief asks the same of a year of finished work at every change. */
const lastDone = new WeakMap<List, { key: string; days: [day: string, tasks: Task[]][] }>();

function doneByDay(view: View, list: List, filter_project: string | undefined): [day: string, tasks: Task[]][] {
  const project = wantedProject({ filter_project });
  const key = JSON.stringify([view.today, project, project && view.isProject(project)]);
  const known = lastDone.get(list);
  if (known?.key === key) return known.days;
  const ticked = list.tasks.filter((task) => task.mark === 'done' && (project === undefined || task.mayHold(project)));
  if (project !== undefined) view.pacer.finish(prepareActions(ticked, view.isProject));
  // A line ticked in a list with no date was ticked since the last sweep, which will date it today.
  const dayOf = (task: Task) => doneDateOf(view, task) ?? (task.state === 'completed' ? '' : view.today);
  const days = [...groupBy(narrow(view, ticked, { filter_project }), dayOf)];
  lastDone.set(list, { key, days });
  return days;
}

export function completed(view: View, { since = '', filter_project, ...page }: InputOf<'list_completed_actions'>) {
  const { lists } = view;
  const withTicks = lists.load([...lists.places(), lists.inbox]).filter(({ text }) => TICKED_BOX.test(text));
  const filed = lists.load([since ? lists.completedSince(since) : lists.completed]);
  lists.requireLegible(filed);
  const files = lists.parsed([...withTicks, ...filed.map((list) => (since ? list.excerpt(doneSince(since)) : list))]);
  const days = files.flatMap((list) => doneByDay(view, list, filter_project)).filter(([day]) => day >= since);
  const newest = joined(days.sort(([a], [b]) => ascending(b, a)).map(([, tasks]) => tasks));
  return paged(page, (take) => {
    const tasks = take(newest);
    const dates = tasks.map((task) => doneDateOf(view, task));
    return { actions: actionsOf(view, tasks).map((action, index) => ({ ...action, completed: dates[index] ?? null })) };
  });
}
