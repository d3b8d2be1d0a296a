// Values that screens derive from the vault.

import { addDays, isDay } from '../../../shared/days.ts';
import { links } from '../../../shared/links.ts';
import type { ActionItem, ProjectItem, Vault } from './items.ts';

/** Computes once for each object, however many rows ask. */
export function memoizeByIdentity<Source extends object, Result>(
  work: (source: Source) => Result,
): (source: Source) => Result {
  const results = new WeakMap<Source, Result>();
  return (source) => {
    if (!results.has(source)) results.set(source, work(source));
    return results.get(source) as Result;
  };
}

// If two projects share a filename, a tag means the one in the earlier folder.
const byFilename = memoizeByIdentity(
  (projects: ProjectItem[]) => new Map(projects.toReversed().map((project) => [project.filename, project])),
);

const byProject = memoizeByIdentity((actions: ActionItem[]) => {
  const tagged = new Map<string | null, ActionItem[]>();
  for (const action of actions) {
    for (const tag of action.projects ? new Set(action.projects) : [action.project]) {
      if (!tagged.get(tag)?.push(action)) tagged.set(tag, [action]);
    }
  }
  return tagged;
});

export const sortByTitle = memoizeByIdentity((projects: ProjectItem[]) => {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return projects.toSorted((a, b) => compare(a.title, b.title));
});

export const findProject = ({ projects }: Vault, filename: string | null): ProjectItem | undefined =>
  filename === null ? undefined : byFilename(projects).get(filename);

export const getProjectActions = ({ actions }: Vault, filename: string): ActionItem[] =>
  byProject(actions).get(filename) ?? [];

export const isOpen = ({ folder }: ProjectItem): boolean => folder === 'active' || folder === 'incubator';

/** A habit, or a project that ties others together, needs no action of its own. */
export const isStalled = (vault: Vault, { folder, type, filename }: ProjectItem): boolean =>
  folder === 'active' &&
  type !== 'habit' &&
  type !== 'coordination' &&
  getProjectActions(vault, filename).every(({ leaving }) => leaving);

export function needsReviewOn(today: string, { reviewDays }: Vault): (project: ProjectItem) => boolean {
  const latest = addDays(today, -reviewDays);
  return (project) => {
    const day = project.last_reviewed;
    return isOpen(project) && (day === null || day <= latest || !isDay(day));
  };
}

/** A next action that cannot start yet stays in its context's file, but counts as deferred until its day. */
export const getStateOn = (today: string, { state, defer }: ActionItem): ActionItem['state'] =>
  state === 'next' && defer !== null && defer > today ? 'deferred' : state;

export const getActionFile = ({ listsFolder }: Vault, { file_path }: { file_path: string }): string =>
  [listsFolder, ...file_path.split('/')].join(listsFolder.startsWith('/') ? '/' : '\\');

const LIST_LINKS = {
  next: links.actions(),
  inbox: links.inbox(),
  waiting: links.waiting(),
  deferred: links.actions('deferred'),
  incubating: links.actions('someday'),
  completed: links.today(),
};

export const getListLink = (today: string, action: ActionItem): string => LIST_LINKS[getStateOn(today, action)];
