import { groupBy, sortEarliestFirst } from '../../../shared/collections.ts';
import { SPECIAL_LISTS } from '../../../shared/vault/lists.ts';
import type { TokenValues } from '../../../shared/vault/typed-line.ts';
import type { ActionItem, VaultSnapshot } from '../../data/vault/items.ts';
import { findProject, formatListName, sortByTitle } from '../../data/vault/lookups.ts';
import type { Section } from '../../ui/rows/lines.ts';
import { formatFullDay } from '../../ui/time/dates.ts';
import { AddLine } from '../action-item/AddLine.tsx';

export const GROUPINGS = { context: 'Context', project: 'Project', due: 'Due date' };
export type Grouping = keyof typeof GROUPINGS;

interface ActionGroup {
  key: string;
  title: string;
  items: ActionItem[];
  /** The tags of an action that is added to this group. Without them, the group has no Add line. */
  defaults?: TokenValues;
}

/** `alwaysShown` are the lists to show even when empty. */
function groupByContext(actions: ActionItem[], vault: VaultSnapshot, alwaysShown: string[]): ActionGroup[] {
  const groups = groupBy(actions, ({ context }) => context ?? '');
  const names = [...new Set([...alwaysShown, ...groups.keys()])].sort();
  names.sort((a, b) => Number(SPECIAL_LISTS.includes(a)) - Number(SPECIAL_LISTS.includes(b)));
  return names.map((context) => ({
    key: context,
    title: formatListName(context),
    items: groups.get(context) ?? [],
    defaults: vault.contexts.includes(context) || SPECIAL_LISTS.includes(context) ? { context } : undefined,
  }));
}

function groupByProject(actions: ActionItem[], vault: VaultSnapshot): ActionGroup[] {
  const groups = groupBy(actions, ({ project }) => findProject(vault, project));
  const named = sortByTitle(vault.projects).flatMap((project) => {
    const items = groups.get(project);
    return items ? { key: project.filename, title: project.title, items, defaults: { project: project.filename } } : [];
  });
  return [...named, { key: '', title: 'No project', items: groups.get(undefined) ?? [], defaults: {} }];
}

function groupByDue(actions: ActionItem[], today: string): ActionGroup[] {
  const groups = groupBy(actions, ({ due }) => (due !== null && due < today ? '0' : due));
  const dated = sortEarliestFirst([...groups], ([due]) => due).flatMap(([due, items]): ActionGroup | [] => {
    if (due === '0') return { key: due, title: 'Late', items };
    return due
      ? { key: due, title: due === today ? 'Today' : formatFullDay(due, today), items, defaults: { due } }
      : [];
  });
  return [...dated, { key: '', title: 'No date', items: groups.get(null) ?? [], defaults: {} }];
}

interface GroupingOptions {
  by: Grouping;
  vault: VaultSnapshot;
  today: string;
  /** The lists that can be added to. With none, as while filtering, there is no Add line. */
  lists: string[];
}

/** Within a group the order is that of the files. */
export function groupActions(
  actions: ActionItem[],
  { by, vault, today, lists }: GroupingOptions,
): Section<ActionItem>[] {
  const groups =
    by === 'context'
      ? groupByContext(actions, vault, lists)
      : by === 'project'
        ? groupByProject(actions, vault)
        : groupByDue(actions, today);
  const onlyList = lists.length === 1 ? { context: lists[0] } : undefined;
  return groups.flatMap(({ defaults, ...group }) => {
    const canAdd = defaults && lists.length > 0 && (!defaults.context || lists.includes(defaults.context));
    if (canAdd) return { ...group, footer: () => <AddLine to={group.title} {...onlyList} {...defaults} /> };
    return group.items.length > 0 ? group : [];
  });
}
