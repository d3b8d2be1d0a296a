// Tells a damaged store from one that is merely out of reach, and says which in words that name the file.
import fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { isObject } from '../../../shared/objects.ts';
import { type RunEvent, UNENDED_STATUSES } from '../../../shared/run/events.ts';
import { errnoOf, ignoreMissing } from '../../platform/files/read.ts';
import { futureRealPath } from '../../platform/files/real-path.ts';
import { openDatabase } from '../../platform/files/sqlite.ts';
import { FolderLocked, type RunRecord, type RunStore } from './contract/contract.ts';
import { type LocalStoreKind, statIfExists } from './local/paths.ts';

export const SET_ASIDE_ADVICE =
  '`tarmac doctor --set-store-aside` renames what is damaged, so that runs work again. It deletes nothing.';

export class StoreDamaged extends TarmacError {
  constructor(
    store: string,
    cause: string,
    /** The SQLite database itself is sound, and only its `-wal` file is not. */
    readonly isLogOnly = false,
  ) {
    super('unavailable', `The run store ${store} is damaged: ${cause}`, SET_ASIDE_ADVICE);
  }
}

/** SQLite gives its general code to a database that lacks Tarmac's tables, or has others of the same names. */
const isSqliteDamage = (error: unknown) =>
  /^SQLITE_(NOTADB|CORRUPT)/.test(errnoOf(error) ?? '') ||
  (errnoOf(error) === 'SQLITE_ERROR' &&
    /^no such (table|column)|already exists$|^unsupported file/.test(messageOf(error)));

/** The codes of the file store's own errors about a file that it cannot make sense of. */
const UNREADABLE_CODES = ['io_error', 'encoding_error', 'too_large'];

/** Whether a failure comes from what is stored. Only a read is judged by a TypeError: a write may have been given junk. */
export const isDamage = (error: unknown, isRead: boolean): boolean =>
  error instanceof StoreDamaged ||
  isSqliteDamage(error) ||
  error instanceof SyntaxError ||
  (isRead && (error instanceof TypeError || errnoOf(error) === 'EISDIR')) ||
  (error instanceof TarmacError && UNREADABLE_CODES.includes(error.code));

/** SQLite says only that it is unable to open the file. */
function describeCause(store: string, error: unknown): string {
  try {
    if (errnoOf(error) === 'SQLITE_CANTOPEN') fs.accessSync(store, fs.constants.R_OK | fs.constants.W_OK);
    return messageOf(error);
  } catch (refusal) {
    return errnoOf(refusal) === 'ENOENT' ? messageOf(error) : messageOf(refusal);
  }
}

/** Any failure of a local store as `unavailable`, which is what callers expect of a store that is away. */
export function explainFailure(store: string, error: unknown, isRead: boolean, runId?: string): TarmacError {
  if (error instanceof FolderLocked || (error instanceof TarmacError && error.code === 'unavailable')) return error;
  const message = messageOf(error);
  const where = runId && !message.includes(runId) ? ` (in run ${runId})` : '';
  if (isDamage(error, isRead)) return new StoreDamaged(store, message + where);
  return new TarmacError('unavailable', `The run store ${store} cannot be used: ${describeCause(store, error)}`);
}

/** Throws for a record that is JSON, but that the engine could not follow. */
export function checkRecord(runId: string, record: RunRecord | undefined): void {
  if (record === undefined) return;
  if (!isObject(record) || record.id !== runId || !isObject(record.origin) || !Array.isArray(record.workflow?.nodes))
    throw new TarmacError('io_error', `the record of run ${runId} is incomplete`);
}

export function checkEvents(runId: string, events: RunEvent[]): void {
  if (!events.every((event) => typeof event?.type === 'string' && isObject(event.data)))
    throw new TarmacError('io_error', `an event of run ${runId} is incomplete`);
}

/** Reads every run, so that any damage that a read can reveal is thrown. */
export async function readEverything(store: RunStore): Promise<void> {
  await store.count();
  // These two read the indexes.
  await store.list({ statuses: UNENDED_STATUSES });
  await store.list({ unsettled: true });
  for (const { id } of await store.list()) {
    await store.readRecord(id);
    await store.readEvents(id, 0, true);
    await nextTurn();
  }
}

/** The two ways in which a write-ahead log begins, and the zeros that a power cut can leave of a new one. */
const LOG_STARTS = [0x377f0682, 0x377f0683, 0];

function isLog(file: string): boolean {
  const start = Buffer.alloc(4);
  const descriptor = fs.openSync(file, 'r');
  try {
    fs.readSync(descriptor, start);
  } finally {
    fs.closeSync(descriptor);
  }
  return LOG_STARTS.includes(start.readUInt32BE());
}

/** Runs a pragma on a connection that changes nothing, not even as it closes. */
function inspectDatabase(file: string, pragma: string): unknown {
  const database = openDatabase(file, { readonly: true });
  try {
    return database.pragma(pragma, { simple: true });
  } finally {
    database.close();
  }
}

/** Damage that only a write would meet, such as in the list of free pages. */
export function findDamageInUnreadPages(database: string): StoreDamaged | undefined {
  const verdict = String(inspectDatabase(database, 'quick_check(1)'));
  return verdict === 'ok' ? undefined : new StoreDamaged(database, verdict);
}

/** Finds the damage that opening would hide: SQLite silently deletes a `-wal` file that it cannot use. */
export function checkBeforeOpening(kind: LocalStoreKind, store: string): void {
  const file = futureRealPath(store);
  const logFile = `${file}-wal`;
  // The log first: a process that is making the database writes that before its log.
  const [log, stats] = [statIfExists(logFile), statIfExists(file)];
  if (stats && stats.isDirectory() !== (kind === 'fs'))
    throw new StoreDamaged(store, kind === 'fs' ? 'it is a file, not a folder' : 'it is a folder, not a file');
  if (kind === 'fs' || !log || (log.isFile() && log.size === 0)) return;
  if (!stats?.size) throw new StoreDamaged(store, `it is ${stats ? 'empty' : 'gone'}, but ${logFile} remains`);
  if (log.isFile()) inspectDatabase(file, 'user_version');
  if (!log.isFile() || ignoreMissing(() => isLog(logFile)) === false)
    throw new StoreDamaged(store, `${logFile} is not an SQLite log`, true);
}
