// The page's copy of the vault. What it shows is what the files said, with the edits that are on their way laid over.
import { create } from 'zustand';
import { coalesce } from '../../shared/coalesce.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { transport, useConnection } from '../api/connection.ts';
import type { ActionItem, ProjectItem, Vault } from './items.ts';
import { keysFor, newKey } from './row-keys.ts';

/** What an edit is expected to do. It must do no harm when laid over a vault that already has the edit. */
export interface Guess {
  actions?(actions: ActionItem[]): ActionItem[];
  projects?(projects: ProjectItem[]): ProjectItem[];
  /** The new rows, whose keys the real actions take over. */
  added?: ActionItem[];
  /** Puts back rows that have gone. These are laid last, the latest first, so that each finds its neighbour. */
  lingers?(actions: ActionItem[]): ActionItem[];
}

const RETRY_MS = 2000;

/** `missing` means that no vault has loaded yet, and that there is none to load. */
export const useMirror = create<{ vault?: Vault; missing?: boolean }>()(() => ({}));

const guesses = new Set<Guess>();
let confirmed: Vault | undefined;
let lists = new Map<string, ActionItem[]>();
let shelves = new Map<string, ProjectItem[]>();
let retry: ReturnType<typeof setTimeout> | undefined;

function publish(): void {
  if (!confirmed) return;
  let { actions, projects } = confirmed;
  for (const guess of guesses) {
    actions = guess.actions?.(actions) ?? actions;
    projects = guess.projects?.(projects) ?? projects;
  }
  for (const { lingers } of [...guesses].reverse()) actions = lingers?.(actions) ?? actions;
  useMirror.setState({ vault: { ...confirmed, actions, projects }, missing: false });
}

/** Shows the guess until the function that it returns is called. */
export function show(guess: Guess): () => void {
  guesses.add(guess);
  publish();
  return () => guesses.delete(guess) && publish();
}

export function dropLingering(): void {
  for (const guess of guesses) if (guess.lingers) guesses.delete(guess);
  publish();
}

/** The same array while the parts are the same, so that nothing is worked out from it again. */
function joined<Item>(parts: Map<string, Item[]>, before: Map<string, Item[]>, was: Item[] = []): Item[] {
  return [...parts.keys()].join() === [...before.keys()].join() ? was : ([] as Item[]).concat(...parts.values());
}

function take({ lists: listParts, shelves: shelfParts, goals, ...rest }: OutputOf<'mirror_vault'>): void {
  const kept = new Set(listParts.map(({ version }) => version));
  const replaced = [...lists].flatMap(([version, items]) => (kept.has(version) ? [] : items));
  const awaited = [...guesses].flatMap(({ added = [] }) => added).filter(({ key }) => !confirmedAction(key));
  const fresh = listParts.flatMap(({ items = [] }) => items);
  const keys = keysFor([...replaced, ...awaited], fresh);

  const [oldLists, oldShelves] = [lists, shelves];
  lists = new Map(
    listParts.map(({ version, items }) => [
      version,
      items?.map((one) => Object.assign(one, { kind: 'action', key: keys.get(one) ?? newKey() } as const)) ??
        oldLists.get(version) ??
        [],
    ]),
  );
  shelves = new Map(
    shelfParts.map(({ version, items }) => [
      version,
      items?.map((one) => Object.assign(one, { kind: 'project', key: one.path } as const)) ??
        oldShelves.get(version) ??
        [],
    ]),
  );
  confirmed = {
    ...rest,
    goals: goals.map((goal) => ({ ...goal, kind: 'goal', key: goal.path })),
    actions: joined(lists, oldLists, confirmed?.actions),
    projects: joined(shelves, oldShelves, confirmed?.projects),
  };
  publish();
}

export const syncVault = coalesce(async () => {
  clearTimeout(retry);
  const known = [...lists.keys(), ...shelves.keys()];
  // While the app is out of reach the last copy stands. The banner says so.
  const outcome = await transport.call('mirror_vault', { known }).catch(() => undefined);
  if (!outcome) return;
  if (outcome.ok) take(outcome.value as OutputOf<'mirror_vault'>);
  else if (confirmed) retry = setTimeout(syncVault, RETRY_MS);
  else useMirror.setState({ missing: true });
  const vaultLost = !outcome.ok && confirmed ? outcome.error.message : undefined;
  if (vaultLost !== useConnection.getState().vaultLost) useConnection.setState({ vaultLost });
});

/** The action as its file has it. */
export const confirmedAction = (key: string): ActionItem | undefined =>
  confirmed?.actions.find((one) => one.key === key);

export const confirmedActions = (): ActionItem[] => confirmed?.actions ?? [];

const NO_VAULT: Vault = {
  root: '',
  listsFolder: '',
  actions: [],
  projects: [],
  goals: [],
  contexts: [],
  areas: [],
  reviewDays: 0,
  problems: [],
};

/** An empty one, until it has loaded. */
export const vaultNow = (): Vault => useMirror.getState().vault ?? NO_VAULT;
export const useVault = (): Vault => useMirror(({ vault }) => vault ?? NO_VAULT);
