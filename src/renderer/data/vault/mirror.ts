// The page's copy of the vault, as its files have it. It comes in versioned parts, and only changed parts are sent.

import { QueryObserver } from '@tanstack/react-query';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { MirroredAction } from '../../../shared/vault/action.ts';
import { queryClient, refetchAfterChange } from '../query/client.ts';
import { fetchOutcome } from '../query/fetch-outcome.ts';
import type { ActionItem, ProjectItem, VaultSnapshot } from './items.ts';
import { getPendingRows } from './pending-edits.ts';
import { createRowKey, matchRowKeys } from './row-keys.ts';

const RETRY_MS = 2000;
export const MIRROR_KEY = ['vault'];

interface VaultMirror {
  /** The last one that could be read. */
  vault?: VaultSnapshot;
  /** Why the latest read failed. */
  failure?: string;
  /** The parts, by version. */
  actionsByVersion: Map<string, ActionItem[]>;
  projectsByVersion: Map<string, ProjectItem[]>;
  /** The row keys of actions that have gone, by id, for when an undo brings one back. */
  retiredKeys: Map<string, string>;
}

const EMPTY_MIRROR: VaultMirror = { actionsByVersion: new Map(), projectsByVersion: new Map(), retiredKeys: new Map() };

export const getMirror = (): VaultMirror => queryClient.getQueryData<VaultMirror>(MIRROR_KEY) ?? EMPTY_MIRROR;

/** The same array while the parts are the same, so that nothing is worked out from it again. */
function joinParts<Item>(parts: Map<string, Item[]>, oldParts: Map<string, Item[]>, oldItems: Item[] = []): Item[] {
  return [...parts.keys()].join() === [...oldParts.keys()].join() ? oldItems : ([] as Item[]).concat(...parts.values());
}

function mergeUpdate(old: VaultMirror, update: OutputOf<'mirror_vault'>): VaultMirror {
  const { lists: actionParts, shelves: projectParts, goals, ...rest } = update;
  const versions = new Set(actionParts.map(({ version }) => version));
  const replaced = [...old.actionsByVersion].flatMap(([version, items]) => (versions.has(version) ? [] : items));
  const unsaved = getPendingRows().filter(({ key }) => !findSavedAction(key));
  const received = actionParts.flatMap(({ items = [] }) => items);
  const retiredKeys = new Map(old.retiredKeys);
  const keys = matchRowKeys([...replaced, ...unsaved], received, retiredKeys);

  const toAction = (listed: MirroredAction): ActionItem =>
    Object.assign(listed, { kind: 'action', key: keys.get(listed) ?? createRowKey() } as const);
  const actionsByVersion = new Map(
    actionParts.map(({ version, items }) => [version, items?.map(toAction) ?? old.actionsByVersion.get(version) ?? []]),
  );
  const projectsByVersion = new Map(
    projectParts.map(({ version, items }) => [
      version,
      items?.map((listed) => Object.assign(listed, { kind: 'project', key: listed.path } as const)) ??
        old.projectsByVersion.get(version) ??
        [],
    ]),
  );
  const vault: VaultSnapshot = {
    ...rest,
    goals: goals.map((goal) => ({ ...goal, kind: 'goal', key: goal.path })),
    actions: joinParts(actionsByVersion, old.actionsByVersion, old.vault?.actions),
    projects: joinParts(projectsByVersion, old.projectsByVersion, old.vault?.projects),
  };
  return { vault, actionsByVersion, projectsByVersion, retiredKeys };
}

async function fetchMirror(): Promise<VaultMirror> {
  const old = getMirror();
  const known = [...old.actionsByVersion.keys(), ...old.projectsByVersion.keys()];
  const outcome = await fetchOutcome(MIRROR_KEY, 'mirror_vault', { known });
  return outcome.ok ? mergeUpdate(old, outcome.value) : { ...old, failure: outcome.error.message };
}

/** Why the vault that is on screen can no longer be read. */
export function getVaultLost(): string | undefined {
  const { vault, failure } = getMirror();
  return vault && failure;
}

/** Keeps the query active whatever is on screen. It is first fetched by `refreshVault`. */
export function observeMirror(): void {
  new QueryObserver(queryClient, {
    queryKey: MIRROR_KEY,
    queryFn: fetchMirror,
    initialData: EMPTY_MIRROR,
    // Unchanged parts are shared already, and comparing thousands of actions would delay every edit.
    structuralSharing: false,
    // A folder that has gone cannot announce its return.
    refetchInterval: () => getVaultLost() !== undefined && RETRY_MS,
    refetchIntervalInBackground: true,
  }).subscribe(() => {});
}

export async function refreshVault(): Promise<void> {
  const query = queryClient.getQueryCache().find({ queryKey: MIRROR_KEY });
  if (query) await refetchAfterChange(query);
}

export const getSavedActions = (): ActionItem[] => getMirror().vault?.actions ?? [];

export const findSavedAction = (key: string): ActionItem | undefined =>
  getSavedActions().find((action) => action.key === key);
