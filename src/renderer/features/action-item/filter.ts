import type { ActionItem, VaultSnapshot } from '../../data/vault/items.ts';
import { findProject } from '../../data/vault/lookups.ts';
import { matchesFilter } from '../../ui/controls/Filter.tsx';

export const matchesActionFilter = (
  filter: string,
  vault: VaultSnapshot,
  { text, context, project }: ActionItem,
): boolean => !filter || matchesFilter(filter, text, context, findProject(vault, project)?.title ?? project);
