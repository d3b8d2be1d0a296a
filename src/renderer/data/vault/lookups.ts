// Values that screens derive from the vault.

import { links } from '../../../shared/links.ts';
import {
  countsForProject,
  getShownState,
  isDueForReview,
  isOpenProject,
  isStalled,
} from '../../../shared/vault/rules.ts';
import type { ActionItem, ProjectItem, VaultSnapshot } from './items.ts';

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

export const findProject = ({ projects }: VaultSnapshot, filename: string | null): ProjectItem | undefined =>
  filename === null ? undefined : byFilename(projects).get(filename);

export const getProjectActions = ({ actions }: VaultSnapshot, filename: string): ActionItem[] =>
  byProject(actions).get(filename) ?? [];

/** The actions that keep a project going, or from being closed. */
export const getBlockingActions = (vault: VaultSnapshot, { filename }: ProjectItem): ActionItem[] =>
  getProjectActions(vault, filename).filter((action) => !action.leaving && countsForProject(action));

export const isProjectStalled = (vault: VaultSnapshot, project: ProjectItem): boolean =>
  isStalled(project, getBlockingActions(vault, project));

export const needsReview = ({ reviewDays }: VaultSnapshot, project: ProjectItem, today: string): boolean =>
  isOpenProject(project) && isDueForReview(project, today, reviewDays);

const LIST_NAMES: Record<string, string> = { '@waiting': 'Waiting', '@deferred': 'Deferred', '@incubating': 'Someday' };

export const formatListName = (context: string): string => LIST_NAMES[context] ?? context;

export const getActionFile = ({ listsFolder }: VaultSnapshot, { file_path }: { file_path: string }): string =>
  [listsFolder, ...file_path.split('/')].join(listsFolder.startsWith('/') ? '/' : '\\');

const LIST_LINKS = {
  next: links.actions(),
  inbox: links.inbox(),
  waiting: links.waiting(),
  deferred: links.actions('deferred'),
  incubating: links.actions('someday'),
  completed: links.today(),
};

export const getListLink = (today: string, action: ActionItem): string => LIST_LINKS[getShownState(action, today)];
