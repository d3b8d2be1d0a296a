import { groupBy } from '../../../shared/collections.ts';
import type { VaultSnapshot } from '../../data/vault/items.ts';
import type { Section } from '../../ui/rows/lines.ts';

/** In the config's order of areas, then any that it does not have. */
export function groupByArea<Item extends { area: string }>(items: Item[], { areas }: VaultSnapshot): Section<Item>[] {
  const groups = groupBy(items, ({ area }) => area);
  return [...new Set([...areas.map(({ name }) => name), ...groups.keys()])].flatMap((key) => {
    const members = groups.get(key);
    return members ? { key, title: key || 'No area', items: members } : [];
  });
}
