// Locks between processes, taken through SQLite: the system frees one the moment its holder dies.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { createQueueByKey } from '../async/queue-by-key.ts';
import { errnoOf } from './read.ts';
import { type Database, openDatabase } from './sqlite.ts';

export interface Lock {
  release(): void;
}

const LOCK_TIMEOUT_MS = 30_000;

// A connection that is collected closes, and would free its lock.
const held = new Set<Database>();

/** The open connection, or undefined if someone else's lock kept `sql` from running. */
function tryExec(file: string, sql: string, mayEmpty = true): Database | undefined {
  let database: Database | undefined;
  try {
    // SQLite's own waiting would block the thread.
    database = openDatabase(file, { timeout: 0 });
    return database.exec(sql);
  } catch (error) {
    database?.close();
    const code = errnoOf(error) ?? '';
    if (code === 'SQLITE_BUSY') return undefined;
    if (!code.startsWith('SQLITE_')) throw error;
    if (!mayEmpty || !/NOTADB|CORRUPT/.test(code))
      throw new TarmacError('unavailable', `The lock file ${file} cannot be used: ${messageOf(error)}`);
    // A lock's file is always empty, and nobody holds one that could be read. A new file would be another lock.
    fs.truncateSync(file);
    return tryExec(file, sql, false);
  }
}

function tryLock(file: string): Lock | undefined {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const database = tryExec(file, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  if (!database) return undefined;
  held.add(database);
  return {
    release() {
      held.delete(database);
      database.close();
    },
  };
}

/** The lock, or undefined if another still holds it after `timeoutMs`. */
export async function acquireLock(file: string, timeoutMs: number): Promise<Lock | undefined> {
  for (let deadline: number | undefined; ; ) {
    const lock = tryLock(file);
    if (lock) return lock;
    deadline ??= performance.now() + timeoutMs;
    if (performance.now() >= deadline) return undefined;
    // Uneven waits keep two contenders from colliding in step.
    await sleep(1 + Math.random() * 4);
  }
}

/** Looks without taking the lock, so two who look never mistake each other for a holder. */
export function isLocked(file: string): boolean {
  if (!fs.existsSync(file)) return false;
  return tryExec(file, 'SELECT 1 FROM sqlite_master')?.close() === undefined;
}

const queueForLock = createQueueByKey();

/** Runs `work` while holding the lock. Callers in one process go in the order they asked. */
export function withLock<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  return queueForLock(file, async () => {
    const lock = await acquireLock(file, LOCK_TIMEOUT_MS);
    if (!lock)
      throw new TarmacError(
        'unavailable',
        `Another Tarmac process has held ${file} for over ${LOCK_TIMEOUT_MS / 1000} s. Try again.`,
      );
    try {
      return await work();
    } finally {
      lock.release();
    }
  });
}
