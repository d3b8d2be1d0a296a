import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { messageOf, TarmacError } from '../../shared/errors.ts';

export type Database = Sqlite.Database;

// Version 13 needs N-API 10 (Node 22.14) and crashes Node 20; version 12 is built for one Node version only.
const DRIVER = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20';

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
