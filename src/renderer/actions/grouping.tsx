import { groupBy, sortEarliestFirst } from '../../shared/collections.ts';
import { dayInFull } from '../ui/dates.ts';
import type { Section } from '../ui/rows/lines.ts';
import type { ActionItem, Vault } from '../vault/items.ts';
import { byTitle, projectNamed } from '../vault/lookups.ts';
import { listTitle, SPECIAL_LISTS, type Tokens } from '../vault/tokens.ts';
import { AddLine } from './AddLine.tsx';

export const GROUPINGS = { context: 'Context', project: 'Project', due: 'Due date' };
export type Grouping = keyof typeof GROUPINGS;

interface Group {
  key: string;
  title: string;
  items: ActionItem[];
  /** What an action that is added to it gets. Without this, none can be added. */
  gives?: Tokens;
}

/** `always` are the lists to show even when empty. */
function byContext(actions: ActionItem[], vault: Vault, always: string[]): Group[] {
  const groups = groupBy(actions, ({ context }) => context ?? '');
  const names = [...new Set([...always, ...groups.keys()])].sort();
  names.sort((a, b) => Number(SPECIAL_LISTS.has(a)) - Number(SPECIAL_LISTS.has(b)));
  return names.map((context) => ({
    key: context,
    title: listTitle(context),
    items: groups.get(context) ?? [],
    gives: vault.contexts.includes(context) || SPECIAL_LISTS.has(context) ? { context } : undefined,
  }));
}

function byProject(actions: ActionItem[], vault: Vault): Group[] {
  const groups = groupBy(actions, ({ project }) => projectNamed(vault, project));
  const named = byTitle(vault.projects).flatMap((project) => {
    const items = groups.get(project);
    return items ? { key: project.filename, title: project.title, items, gives: { project: project.filename } } : [];
  });
  return [...named, { key: '', title: 'No project', items: groups.get(undefined) ?? [], gives: {} }];
}

function byDue(actions: ActionItem[], today: string): Group[] {
  const groups = groupBy(actions, ({ due }) => (due !== null && due < today ? '0' : due));
  const dated = sortEarliestFirst([...groups], ([due]) => due).flatMap(([due, items]): Group | [] => {
    if (due === '0') return { key: due, title: 'Late', items };
    return due ? { key: due, title: due === today ? 'Today' : dayInFull(due, today), items, gives: { due } } : [];
  });
  return [...dated, { key: '', title: 'No date', items: groups.get(null) ?? [], gives: {} }];
}

interface Options {
  by: Grouping;
  vault: Vault;
  today: string;
  /** The lists that can be added to. With none, as while filtering, there is no Add line. */
  lists: string[];
}

/** Within a group the order is that of the files. */
export function sectionsOf(actions: ActionItem[], { by, vault, today, lists }: Options): Section<ActionItem>[] {
  const groups =
    by === 'context'
      ? byContext(actions, vault, lists)
      : by === 'project'
        ? byProject(actions, vault)
        : byDue(actions, today);
  const only = lists.length === 1 ? { context: lists[0] } : undefined;
  return groups.flatMap(({ gives, ...group }) => {
    const adds = gives && lists.length > 0 && (!gives.context || lists.includes(gives.context));
    if (adds) return { ...group, footer: () => <AddLine to={group.title} {...only} {...gives} /> };
    return group.items.length > 0 ? group : [];
  });
}
