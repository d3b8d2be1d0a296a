import type { RunRecord, RunStore } from '../../store/contract/contract.ts';

/**
 * The ancestors of a run that has this `parent`, the root first, and the prefix that its node ids have in the
 * root.
 */
export async function readAncestors(
  store: RunStore,
  parent: RunRecord['parent'],
): Promise<{ ids: string[]; prefix: string }> {
  if (!parent) return { ids: [], prefix: '' };
  const { ids, prefix } = await readAncestors(store, (await store.readRecord(parent.runId))?.parent);
  return { ids: [...ids, parent.runId], prefix: `${prefix}${parent.path}/` };
}
