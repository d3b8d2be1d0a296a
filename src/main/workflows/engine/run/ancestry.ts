import type { RunRecord, RunStore } from '../../store/contract/contract.ts';

/** The runs above one that has this `parent`, the topmost first, and what stands before its node ids up there. */
export async function runsAbove(
  store: RunStore,
  parent: RunRecord['parent'],
): Promise<{ ids: string[]; prefix: string }> {
  if (!parent) return { ids: [], prefix: '' };
  const { ids, prefix } = await runsAbove(store, (await store.readRecord(parent.runId))?.parent);
  return { ids: [...ids, parent.runId], prefix: `${prefix}${parent.path}/` };
}
