import { matches } from '../ui/Filter.tsx';
import type { ActionItem, Vault } from '../vault/items.ts';
import { projectNamed } from '../vault/lookups.ts';

export const fitsFilter = (filter: string, vault: Vault, { text, context, project }: ActionItem): boolean =>
  !filter || matches(filter, text, context, projectNamed(vault, project)?.title ?? project);
