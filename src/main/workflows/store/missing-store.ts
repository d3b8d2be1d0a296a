// A missing store is created again, and then looks healthy. So a file in the home records what the lost runs left
// behind.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../platform/files/atomic-file.ts';
import { ignoreMissing, isFolder, listFolder } from '../../platform/files/read.ts';
import type { Home } from '../../platform/system/home.ts';
import type { RunStore } from './contract/contract.ts';
import { getLeaseFolder, getLocalStorePath, type LocalStoreKind } from './local/paths.ts';

const leftoversSchema = () => z.object({ worktrees: z.array(z.string()), runIds: z.array(z.string()) });

export type LostRuns = z.infer<ReturnType<typeof leftoversSchema>>;

const noteFile = (home: Home, kind: LocalStoreKind) => home.path(`missing-${kind}-store.json`);

/** A link to a drive that is away is not missing. SQLite takes an empty file for a new database. */
function isMissing(store: string): boolean {
  const stats = ignoreMissing(() => fs.lstatSync(store));
  return !stats || (stats.isFile() && stats.size === 0);
}

/**
 * Whether this store is new and another was used before. Worktrees and logs in the home then belong to the other
 * store.
 */
function isFirstUseAfterAnother(home: Home, kind: LocalStoreKind): boolean {
  const others = [getLocalStorePath(home, kind === 'sqlite' ? 'fs' : 'sqlite'), home.path('machine-id')];
  return (
    !fs.existsSync(getLeaseFolder(kind, getLocalStorePath(home, kind))) && others.some((other) => fs.existsSync(other))
  );
}

/** Whether a home has no trace of an SQLite store, and nothing that a run would have left. */
export const hasNeverRun = (home: Home): boolean =>
  !listFolder(home.root).some((name) => /^(workflows\.db|worktrees$|missing-)/.test(name)) &&
  !fs.existsSync(home.path('logs', 'runs'));

const listSubfolders = (folder: string) =>
  listFolder(folder)
    .map((name) => path.join(folder, name))
    .filter(isFolder);

/** To be called just before the store is opened. */
export async function recordIfStoreMissing(home: Home, kind: LocalStoreKind): Promise<void> {
  if (!isMissing(getLocalStorePath(home, kind)) || isFirstUseAfterAnother(home, kind)) return;
  const leftovers: LostRuns = {
    worktrees: listSubfolders(home.path('worktrees')).flatMap(listSubfolders),
    runIds: listFolder(home.path('logs', 'runs')),
  };
  if (leftovers.worktrees.length > 0 || leftovers.runIds.length > 0)
    await writeAtomically(noteFile(home, kind), JSON.stringify(leftovers));
}

export const forgetMissing = (home: Home, kind: LocalStoreKind): void =>
  fs.rmSync(noteFile(home, kind), { force: true });

function readLeftovers(home: Home, kind: LocalStoreKind): LostRuns | undefined {
  try {
    return leftoversSchema().parse(JSON.parse(fs.readFileSync(noteFile(home, kind), 'utf8')));
  } catch {
    return undefined;
  }
}

/** The lost runs, with those of their worktrees that are still there. Undefined once the store has been put back. */
export async function findLostRuns(home: Home, kind: LocalStoreKind, store: RunStore): Promise<LostRuns | undefined> {
  const note = readLeftovers(home, kind);
  if (!note) return undefined;
  const lost = new Set(note.runIds);
  if ((await store.list()).some(({ id }) => lost.has(id))) return void forgetMissing(home, kind);
  return { ...note, worktrees: note.worktrees.filter(isFolder) };
}
