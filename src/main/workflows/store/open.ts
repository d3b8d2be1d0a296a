import { TarmacError } from '../../../shared/errors.ts';
import type { Home } from '../../platform/home.ts';
import type { RunStore } from './contract.ts';
import { openSqliteStore } from './sqlite.ts';

export const openFiles = async (folder: string): Promise<RunStore> =>
  (await import('./files.ts')).openFileStore(folder);
export const openPostgres = async (url: string): Promise<RunStore> =>
  (await import('./postgres.ts')).openPostgresStore(url);

/** The store that a `--store` value names. */
export async function openStore(home: Home, name = 'sqlite'): Promise<RunStore> {
  if (name === 'sqlite') return openSqliteStore(home.path('workflows.db'));
  if (name === 'fs') return openFiles(home.folder('runs'));
  if (/^postgres(ql)?:\/\//.test(name)) return openPostgres(name);
  // A mistyped URL may hold a password.
  const shown = /^[\w-]+$/.test(name) ? ` '${name}'` : '';
  throw new TarmacError('invalid_input', `Unknown store${shown}. Use sqlite, fs or a postgres:// URL.`);
}
