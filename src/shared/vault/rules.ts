// What the vault's actions and projects mean on a given day. The core and the page both go by these rules.
import { sortEarliestFirst } from '../collections.ts';
import { addDays, daysBetween, isDay } from '../days.ts';
import type { Action } from './action.ts';
import type { Project } from './project.ts';

const FOLLOW_UP_DAYS = 7;

type Deferrable = Pick<Action, 'state' | 'defer'>;

export const startsAfter = ({ defer }: Pick<Action, 'defer'>, today: string) => defer !== null && defer > today;

/** A next action is, unless it is deferred to a later day. One on the deferred list is once its day has come. */
export const isAvailable = (action: Deferrable, today: string): boolean =>
  !startsAfter(action, today) && (action.state === 'next' || (action.state === 'deferred' && action.defer !== null));

/** A next action that is not yet available stays in its context's file, but is shown among the deferred. */
export const getShownState = (action: Deferrable, today: string): Action['state'] =>
  action.state === 'next' && !isAvailable(action, today) ? 'deferred' : action.state;

/** Deferred until today, or until earlier and still on the deferred list. */
export const isBackToday = (action: Deferrable, today: string): boolean =>
  action.defer === today || (action.state === 'deferred' && isAvailable(action, today));

/** An inbox item is not yet a commitment, so it neither keeps a project going nor keeps it from being closed. */
export const countsForProject = ({ state }: Pick<Action, 'state'>): boolean =>
  state !== 'inbox' && state !== 'completed';

/** The folders of the projects that are not over. */
export const OPEN_FOLDERS = ['active', 'incubator'] as const;

export const isOpenProject = ({ folder }: Pick<Project, 'folder'>): boolean =>
  OPEN_FOLDERS.some((open) => open === folder);

/** A habit, or a project that ties others together, needs no action of its own. */
export const needsOwnAction = ({ type }: Pick<Project, 'type'>): boolean => type !== 'habit' && type !== 'coordination';

/** `actions` are the open ones that are tagged with the project. */
export const isStalled = (project: Pick<Project, 'folder' | 'type'>, actions: readonly Pick<Action, 'state'>[]) =>
  project.folder === 'active' && needsOwnAction(project) && !actions.some(countsForProject);

interface Reviewable {
  last_reviewed: string | null;
}

/** Null if the date is missing or wrong. */
export const daysSinceReview = ({ last_reviewed: day }: Reviewable, today: string): number | null =>
  day !== null && isDay(day) ? daysBetween(day, today) : null;

export const isDueForReview = (item: Reviewable, today: string, intervalDays: number): boolean =>
  (daysSinceReview(item, today) ?? intervalDays) >= intervalDays;

/** The projects or lists that are due for review: the stalest first, then those whose date is missing or wrong. */
export const selectForReview = <Item extends Reviewable>(items: readonly Item[], today: string, intervalDays: number) =>
  sortEarliestFirst(
    items.filter((item) => isDueForReview(item, today, intervalDays)),
    ({ last_reviewed: day }) => (day !== null && isDay(day) ? day : null),
  );

/** The inbox, given in the order of its file. An item typed without a date is as old as the one above it. */
export function sortInbox<Item extends Pick<Action, 'date'>>(items: readonly Item[]): Item[] {
  let lastDate = '';
  const dated = items.map((item) => {
    lastDate = item.date ?? lastDate;
    return { item, date: lastDate };
  });
  return sortEarliestFirst(dated, ({ date }) => date).map(({ item }) => item);
}

type Deadlined = Pick<Project, 'due' | 'folder'>;

export interface Commitments<SomeAction, SomeProject> {
  actions: readonly SomeAction[];
  projects: readonly SomeProject[];
}

/** The actions and the active projects whose deadline passes the test, the earliest first. */
export function selectDue<SomeAction extends Action, SomeProject extends Deadlined>(
  { actions, projects }: Commitments<SomeAction, SomeProject>,
  isWanted: (day: string) => boolean,
) {
  const select = <Item extends Pick<Action, 'due'>>(items: readonly Item[]) =>
    sortEarliestFirst(
      items.filter(({ due }) => due !== null && isWanted(due) && isDay(due)),
      ({ due }) => due,
    );
  return { projects: select(projects).filter(({ folder }) => folder === 'active'), actions: select(actions) };
}

/** What calls for attention today. An action is in one section only: the first that it belongs to. */
export function buildAgenda<SomeAction extends Action, SomeProject extends Deadlined>(
  commitments: Commitments<SomeAction, SomeProject>,
  today: string,
) {
  const notDue = commitments.actions.filter(({ due }) => due === null || due > today);
  const longAgo = addDays(today, -FOLLOW_UP_DAYS);
  const needsFollowUp = (action: Action) =>
    action.state === 'waiting' &&
    !action.run &&
    action.date !== null &&
    action.date <= longAgo &&
    !startsAfter(action, today) &&
    !isBackToday(action, today);
  return {
    overdue: selectDue(commitments, (day) => day < today),
    dueToday: selectDue(commitments, (day) => day === today),
    backToday: sortEarliestFirst(
      notDue.filter((action) => isBackToday(action, today)),
      ({ defer }) => defer,
    ),
    followUp: sortEarliestFirst(notDue.filter(needsFollowUp), ({ date }) => date),
  };
}
