import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { loadWorkerThreads } from '../system/heavy-packages.ts';
import { errnoOf } from './read.ts';

export type Database = Sqlite.Database;

// Version 13 needs N-API 10 (Node 22.14) and crashes Node 20; version 12 is built for one Node version only.
const DRIVER = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';

const BUSY_TIMEOUT_MS = 30_000;
const MAX_RETRY_DELAY_MS = 50;

let driver: typeof Sqlite | undefined;

function loadDriver(): typeof Sqlite {
  try {
    const loaded: typeof Sqlite = createRequire(import.meta.url)(DRIVER);
    // The native half loads with the first database.
    new loaded(':memory:').close();
    return loaded;
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new TarmacError(
      'unavailable',
      `SQLite could not be loaded (${cause}). Use Node 22.14 or later, or install a C++ compiler and reinstall Tarmac.`,
    );
  }
}

export function openDatabase(file: string, options?: Sqlite.Options): Database {
  driver ??= loadDriver();
  return new driver(file, options);
}

/** Waits for another process's lock. SQLite's own waiting would block the thread, so open with `timeout: 0`. */
export async function retryWhileBusy<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  const deadline = performance.now() + BUSY_TIMEOUT_MS;
  for (let delay = 1; ; delay = Math.min(2 * delay, MAX_RETRY_DELAY_MS)) {
    try {
      return await work();
    } catch (error) {
      if (!/^SQLITE_BUSY/.test(String(errnoOf(error)))) throw error;
    }
    if (performance.now() > deadline)
      throw new TarmacError('unavailable', `Another program has held ${file} for over ${BUSY_TIMEOUT_MS / 1000} s`);
    await sleep(delay);
  }
}

// As text, since a worker cannot start from a module of the bundle. An error's `code` would not survive being thrown.
const EXEC_IN_WORKER = `
  const { parentPort, workerData: { driver, file, sql } } = require('node:worker_threads');
  const database = new (require(driver))(file, { fileMustExist: true });
  try {
    database.exec(sql);
  } catch ({ message, code }) {
    parentPort.postMessage({ message, code });
  } finally {
    database.close();
  }`;

/** For statements that take too long for the main thread. */
export async function execInWorker(file: string, sql: string): Promise<void> {
  const { Worker } = await loadWorkerThreads();
  const workerData = { driver: createRequire(import.meta.url).resolve(DRIVER), file, sql };
  await new Promise((resolve, reject) => {
    new Worker(EXEC_IN_WORKER, { eval: true, workerData, execArgv: [] })
      .on('message', ({ message, code }) => reject(Object.assign(new Error(message), { code })))
      .on('error', reject)
      .on('exit', resolve);
  });
}
