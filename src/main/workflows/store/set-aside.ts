// Moves what is damaged out of a store's way, under a new name beside it. Nothing is deleted.

import fs from 'node:fs';
import path from 'node:path';
import { isValid as isRunId } from 'ulid';
import { TarmacError } from '../../../shared/errors.ts';
import { isLocked } from '../../platform/files/lock.ts';
import { ignoreMissing, listFolder } from '../../platform/files/read.ts';
import { futureRealPath } from '../../platform/files/real-path.ts';
import type { RunStore } from './contract/contract.ts';
import { checkEvents, checkRecord, isDamage, type StoreDamaged } from './damage.ts';
import { openFileStore } from './local/files.ts';
import { getLeaseFolder, type LocalStoreKind, statIfExists } from './local/paths.ts';

/** A run that is being driven could not store its next event. */
export function assertNoActiveRuns(kind: LocalStoreKind, store: string): void {
  const leases = getLeaseFolder(kind, futureRealPath(store));
  const working = listFolder(leases).find((name) => isRunId(name) && isLocked(path.join(leases, name)));
  if (working)
    throw new TarmacError(
      'conflict',
      `Run ${working} is still at work, so the store was not set aside. Wait for it, or quit Tarmac and use \`tarmac doctor --set-store-aside\`.`,
    );
}

const failsFromDamage = (read: () => Promise<unknown>): Promise<boolean> =>
  read().then(
    () => false,
    (error) => isDamage(error, true) || Promise.reject(error),
  );

async function readRun(store: RunStore, runId: string): Promise<void> {
  checkRecord(runId, await store.readRecord(runId));
  checkEvents(runId, await store.readEvents(runId, 0, false));
}

/** The file store keeps each run apart, so the sound ones can stay. */
async function findDamagedFiles(root: string): Promise<string[]> {
  if (!statIfExists(root)?.isDirectory()) return [root];
  if (await failsFromDamage(() => openFileStore(root))) return [path.join(root, '.version')];
  const store = await openFileStore(root);
  const damaged: string[] = [];
  for (const name of listFolder(root))
    if (await failsFromDamage(() => readRun(store, name))) damaged.push(path.join(root, name));
  return damaged.length > 0 ? damaged : [root];
}

const timeStamp = () => new Date().toISOString().replace(/[:.]/g, '-');

export const getWalFile = (database: string): string => `${futureRealPath(database)}-wal`;

/** For the log and its index that a database has left behind. */
export function moveLogAside(database: string): void {
  const file = futureRealPath(database);
  const aside = `${file}.replaced-${timeStamp()}`;
  for (const ending of ['-shm', '-wal']) ignoreMissing(() => fs.renameSync(file + ending, aside + ending));
}

/** The store must be closed in this process. Returns the new name, which a database's `-wal` and `-shm` share. */
export async function moveDamagedAside(kind: LocalStoreKind, storePath: string, damage: StoreDamaged): Promise<string> {
  const store = futureRealPath(storePath);
  const aside = `${store}.damaged-${timeStamp()}`;
  // The database goes last, since another process may make a new one the moment that it has gone.
  const parts =
    kind === 'fs'
      ? await findDamagedFiles(store)
      : [`${store}-shm`, `${store}-wal`, ...(damage.isLogOnly ? [] : [store])];
  for (const part of parts.filter(statIfExists)) {
    const target = aside + part.slice(store.length);
    fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
    fs.renameSync(part, target);
  }
  return statIfExists(aside) ? aside : `${aside}-wal`;
}
