import { TarmacError } from '../../../shared/errors.ts';
import { readSettings } from '../../platform/config/config.ts';
import { configSchema } from '../../platform/config/schema.ts';
import type { Home } from '../../platform/system/home.ts';
import type { RunStore } from './contract/contract.ts';
import { openFileStore } from './local/files.ts';
import { getLocalStorePath, type LocalStoreKind } from './local/paths.ts';
import { openSqliteStore } from './local/sqlite.ts';
import { recordIfStoreMissing } from './missing-store.ts';

const settingsSchema = configSchema.pick({ store: true });

export const readStoreSetting = (home: Home): string => readSettings(home, settingsSchema).store || 'sqlite';

export async function openLocal(home: Home, kind: LocalStoreKind): Promise<RunStore> {
  await recordIfStoreMissing(home, kind);
  return kind === 'sqlite' ? openSqliteStore(getLocalStorePath(home, kind)) : openFileStore(home.folder('runs'));
}

export function unknownStoreError(name: string): TarmacError {
  // A mistyped URL may hold a password.
  const shown = /^[\w-]+$/.test(name) ? ` '${name}'` : '';
  return new TarmacError('invalid_input', `Unknown store${shown}. Use sqlite, fs or a postgres:// URL.`);
}
