import { groupBy } from '../../../shared/collections.ts';
import { type Page, paged, type Take, takeFromGroups } from '../../../shared/contracts/paging.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import type { ActionsByProject } from '../../../shared/operations/vault/action-queries.ts';
import { type Action, getActionContext } from '../../../shared/vault/action.ts';
import { toFilename } from '../../../shared/vault/line-edits.ts';
import { LIST_STATES, toContextName } from '../../../shared/vault/lists.ts';
import { OPEN_FOLDERS, sortInbox } from '../../../shared/vault/rules.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import { type ActionList, prepareActions, type Task, toAction } from '../catalog/action-list.ts';
import { getAreaName } from '../catalog/areas.ts';
import { compareTitles } from '../catalog/project-index.ts';
import type { VaultView } from '../catalog/view.ts';
import { doneSincePattern } from '../format/day-patterns.ts';
import { compareText, sortByText } from '../format/sort.ts';
import { findDoneDate } from './complete.ts';

type Filters = Omit<InputOf<'list_actions'>, 'group_by'>;

/** Many times quicker than `flat` for long arrays. */
const concatTasks = (groups: Task[][]) => ([] as Task[]).concat(...groups);

export const listOpenTasks = ({ lists }: VaultView, read = lists.read()): Task[] =>
  concatTasks(read.map(({ open }) => open));

export function toActions(view: VaultView, tasks: Task[]): Action[] {
  view.runner.runOrPostpone(prepareActions(tasks, view.isProject));
  return tasks.map((task) => toAction(task, view));
}

export const isTagged =
  ({ isProject }: VaultView, filename: string) =>
  (task: Task) =>
    task.mayContain(filename) && task.parts(isProject).projects.includes(filename);

const wantedProject = ({ filter_project: name }: Filters) => (name?.trim() ? toFilename(name) : undefined);

function filterTasks(view: VaultView, tasks: Task[], filters: Filters): Task[] {
  const { include_states: states, filter_context: contextName } = filters;
  const project = wantedProject(filters);
  const context = contextName?.trim() && toContextName(contextName.trim());
  let kept = tasks;
  if (states) {
    const wanted = new Set<string>(states);
    kept = kept.filter(({ state }) => wanted.has(state));
  }
  if (project !== undefined) kept = kept.filter(isTagged(view, project));
  if (!context) return kept;
  return kept.filter((task) => {
    const parts = task.parts(view.isProject);
    return getActionContext(parts, task.list.file) === context || parts.contexts.includes(context);
  });
}

const GROUP_NAMES = { active: 'Active Projects', incubator: 'Incubator Projects' };

function groupByProject(view: VaultView, tasks: Task[], only?: string): ActionsByProject {
  view.runner.runOrPostpone(prepareActions(tasks, view.isProject));
  const getTags = (task: Task) => (only ? [only] : [...new Set(task.parts(view.isProject).projects)]);
  const tagged = groupBy(
    tasks.flatMap((task) => getTags(task).map((tag) => ({ tag, task }))),
    ({ tag }) => tag,
  );
  const placed = new Set<Task>();

  const groups = OPEN_FOLDERS.flatMap((folder) => {
    const files = view.projects.read([folder], (filename) => tagged.has(filename)).sort(compareTitles);
    const projects = files.map((project) => {
      const own = (tagged.get(project.filename) ?? []).map(({ task }) => task);
      for (const task of own) placed.add(task);
      const states = LIST_STATES.map((state) => ({
        state,
        actions: own.filter((task) => task.state === state).map((task) => toAction(task, view)),
      }));
      return {
        project_name: project.title,
        project_filename: project.filename,
        project_folder: folder,
        project_area: getAreaName(view, project),
        states: states.filter(({ actions }) => actions.length > 0),
      };
    });
    return projects.length > 0 ? [{ group_name: GROUP_NAMES[folder], projects }] : [];
  });
  return {
    groups,
    unassigned: tasks.filter((task) => !placed.has(task)).map((task) => toAction(task, view)),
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

export function listActions(
  view: VaultView,
  { group_by, limit, offset, ...filters }: InputOf<'list_actions'>,
): OutputOf<'list_actions'> {
  const tasks = filterTasks(view, listOpenTasks(view), filters);
  return paged({ limit, offset }, (take) => {
    if (group_by === 'project') return takeByProject(groupByProject(view, tasks, wantedProject(filters)), take);
    if (group_by === 'flat') return { groups: [{ group_name: 'All Actions', actions: toActions(view, take(tasks)) }] };
    const byContext = sortByText(
      [...groupBy(toActions(view, tasks), ({ context }) => context ?? '')],
      ([name]) => name,
    );
    const groups = byContext.map(([group_name, actions]) => ({ group_name, actions }));
    return { groups: takeFromGroups(groups, 'actions', take) };
  });
}

export function searchActions(
  view: VaultView,
  { query, limit, offset, ...filters }: InputOf<'search_actions'>,
): OutputOf<'search_actions'> {
  const wanted = foldCase(query);
  const found = listOpenTasks(view).filter((task) => task.foldedLine.includes(wanted));
  const matches = filterTasks(view, found, filters).map((task) => {
    const { text, ...action } = toAction(task, view);
    return { action_text: text, ...action, file: task.list.file.name };
  });
  return paged({ limit, offset }, (take) => ({ matches: take(matches) }));
}

export function listInbox(view: VaultView, page: Page): OutputOf<'list_inbox'> {
  const tasks = listOpenTasks(view, view.lists.readOrFail([view.lists.inbox]));
  return paged(page, (take) => ({ items: take(sortInbox(toActions(view, tasks))) }));
}

const TICKED_BOX = /\[x\]/i;

/** The last answer for each list. A project's brief asks the same of a year of finished work at every change. */
const lastDone = new WeakMap<ActionList, { key: string; days: [day: string, tasks: Task[]][] }>();

function groupDoneByDay(
  view: VaultView,
  list: ActionList,
  filter_project: string | undefined,
): [day: string, tasks: Task[]][] {
  const project = wantedProject({ filter_project });
  const key = JSON.stringify([view.today, project, project && view.isProject(project)]);
  const known = lastDone.get(list);
  if (known?.key === key) return known.days;
  const ticked = list.tasks.filter(
    (task) => task.mark === 'done' && (project === undefined || task.mayContain(project)),
  );
  if (project !== undefined) view.runner.runOrPostpone(prepareActions(ticked, view.isProject));
  // A line ticked in a list with no date was ticked since the last sweep, which will date it today.
  const dayOf = (task: Task) => findDoneDate(view, task) ?? (task.state === 'completed' ? '' : view.today);
  const days = [...groupBy(filterTasks(view, ticked, { filter_project }), dayOf)];
  lastDone.set(list, { key, days });
  return days;
}

export function listCompletedActions(
  view: VaultView,
  { since = '', filter_project, ...page }: InputOf<'list_completed_actions'>,
) {
  const { lists } = view;
  const withTicks = lists.load([...lists.listFiles(), lists.inbox]).filter(({ text }) => TICKED_BOX.test(text));
  const filed = lists.load([since ? lists.completedSince(since) : lists.completed]);
  lists.assertReadable(filed);
  const files = lists.parse([
    ...withTicks,
    ...filed.map((list) => (since ? list.excerpt(doneSincePattern(since)) : list)),
  ]);
  const days = files.flatMap((list) => groupDoneByDay(view, list, filter_project)).filter(([day]) => day >= since);
  const newest = concatTasks(days.sort(([a], [b]) => compareText(b, a)).map(([, tasks]) => tasks));
  return paged(page, (take) => {
    const tasks = take(newest);
    const dates = tasks.map((task) => findDoneDate(view, task));
    return { actions: toActions(view, tasks).map((action, index) => ({ ...action, completed: dates[index] ?? null })) };
  });
}
