// The edits that are on their way are the vault's mutations. Each carries what to show until the files have it.

import { queryClient } from '../query/client.ts';
import type { ActionItem, VaultSnapshot } from './items.ts';

export const VAULT_WRITE_KEY = ['vault-write'];

/** It must return the same object for the same vault, and do no harm to a vault that already has the edit. */
export type OptimisticPatch = (vault: VaultSnapshot) => VaultSnapshot;

export interface PendingEdit {
  preview?: OptimisticPatch;
  /** The new rows, whose keys the real actions take over. */
  added?: ActionItem[];
  /** Puts back the ticked rows. It outlasts the write, for the length of their animation. */
  keepLeaving?: OptimisticPatch;
}

const findWrites = () => queryClient.getMutationCache().findAll({ mutationKey: VAULT_WRITE_KEY });

const getEdits = (...statuses: string[]): PendingEdit[] =>
  findWrites().flatMap(({ state }) => (statuses.includes(state.status) ? (state.variables as PendingEdit) : []));

export const getPendingRows = (): ActionItem[] => getEdits('pending').flatMap(({ added = [] }) => added);

/** Leaving rows are put back last, the latest first, so that each finds its neighbour. */
export function applyPendingEdits(saved: VaultSnapshot): VaultSnapshot {
  const previews = getEdits('pending').map(({ preview }) => preview);
  const leaving = getEdits('pending', 'success').map(({ keepLeaving }) => keepLeaving);
  return [...previews, ...leaving.reverse()].reduce((vault, patch) => patch?.(vault) ?? vault, saved);
}

export function dropLeavingRows(): void {
  for (const write of findWrites()) if (write.state.status === 'success') queryClient.getMutationCache().remove(write);
}
