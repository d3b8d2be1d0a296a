import { useSyncExternalStore } from 'react';
import { queryClient } from '../query/client.ts';
import { isOffline, useConnection } from '../transport/connection.ts';
import type { VaultSnapshot } from './items.ts';
import { getMirror, getVaultLost, MIRROR_KEY } from './mirror.ts';
import { applyPendingEdits } from './pending-edits.ts';

const EMPTY_VAULT: VaultSnapshot = {
  root: '',
  listsFolder: '',
  listRefs: [],
  actions: [],
  projects: [],
  goals: [],
  contexts: [],
  areas: [],
  reviewDays: 0,
  problems: [],
};

/** The vault as it is shown: the mirror, with the pending edits applied. It is empty until it has loaded. */
export function getVault(): VaultSnapshot {
  const { vault } = getMirror();
  return vault ? applyPendingEdits(vault) : EMPTY_VAULT;
}

// Every row reads the vault, and this is lighter than a query observer and a mutation observer for each.
function subscribe(listener: () => void): () => void {
  const stopQueries = queryClient.getQueryCache().subscribe(({ type, query }) => {
    if (type === 'updated' && query.queryKey[0] === MIRROR_KEY[0]) listener();
  });
  const stopMutations = queryClient.getMutationCache().subscribe(({ type }) => {
    if (type === 'updated' || type === 'removed') listener();
  });
  return () => {
    stopQueries();
    stopMutations();
  };
}

export const useVault = (): VaultSnapshot => useSyncExternalStore(subscribe, getVault);

export const useVaultLost = (): string | undefined => useSyncExternalStore(subscribe, getVaultLost);

/** `missing` means that no vault has loaded yet, and that there is none to load. */
export const useVaultStatus = (): 'loading' | 'loaded' | 'missing' =>
  useSyncExternalStore(subscribe, () => {
    const { vault, failure } = getMirror();
    if (vault) return 'loaded';
    return failure === undefined ? 'loading' : 'missing';
  });

export const isVaultUnreachable = (): boolean => isOffline(useConnection.getState()) || getVaultLost() !== undefined;
