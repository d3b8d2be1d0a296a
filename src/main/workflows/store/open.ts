import { TarmacError } from '../../../shared/errors.ts';
import { readSettings } from '../../platform/config/config.ts';
import { configSchema } from '../../platform/config/schema.ts';
import type { Home } from '../../platform/system/home.ts';
import type { RunStore } from './contract.ts';
import { type LocalKind, localPath } from './local.ts';
import { noteIfMissing } from './missing.ts';
import { openSqliteStore } from './sqlite.ts';

export const openFiles = async (folder: string): Promise<RunStore> =>
  (await import('./files.ts')).openFileStore(folder);
export const openPostgres = async (url: string): Promise<RunStore> =>
  (await import('./postgres/store.ts')).openPostgresStore(url);

const settingsSchema = configSchema.pick({ store: true });

export const configuredStore = (home: Home): string => readSettings(home, settingsSchema).store || 'sqlite';

export async function openLocal(home: Home, kind: LocalKind): Promise<RunStore> {
  await noteIfMissing(home, kind);
  return kind === 'sqlite' ? openSqliteStore(localPath(home, kind)) : openFiles(home.folder('runs'));
}

export function unknownStore(name: string): TarmacError {
  // A mistyped URL may hold a password.
  const shown = /^[\w-]+$/.test(name) ? ` '${name}'` : '';
  return new TarmacError('invalid_input', `Unknown store${shown}. Use sqlite, fs or a postgres:// URL.`);
}
