import { z } from 'zod';
import { TarmacError } from '../../../shared/errors.ts';
import { readSettings } from '../../platform/config.ts';
import type { Home } from '../../platform/home.ts';
import type { RunStore } from './contract.ts';
import { openSqliteStore } from './sqlite.ts';

export const openFiles = async (folder: string): Promise<RunStore> =>
  (await import('./files.ts')).openFileStore(folder);
export const openPostgres = async (url: string): Promise<RunStore> =>
  (await import('./postgres/store.ts')).openPostgresStore(url);

const settingsSchema = z.object({ store: z.string().trim().nullish() });

export const configuredStore = (home: Home): string => readSettings(home, settingsSchema).store || 'sqlite';

/** The store that a `--store` value names, or else the config's. */
export async function openStore(home: Home, given?: string): Promise<RunStore> {
  const name = given ?? configuredStore(home);
  if (name === 'sqlite') return openSqliteStore(home.path('workflows.db'));
  if (name === 'fs') return openFiles(home.folder('runs'));
  if (/^postgres(ql)?:\/\//.test(name)) return openPostgres(name);
  // A mistyped URL may hold a password.
  const shown = /^[\w-]+$/.test(name) ? ` '${name}'` : '';
  throw new TarmacError('invalid_input', `Unknown store${shown}. Use sqlite, fs or a postgres:// URL.`);
}
