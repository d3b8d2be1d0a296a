import { TarmacError } from '../../shared/errors.ts';
import type { Settings } from '../../shared/operations/settings.ts';
import { readOwnConfig, updateSettings } from '../platform/config/config.ts';
import { configSchema } from '../platform/config/schema.ts';
import type { Home } from '../platform/system/home.ts';
import { ConfiguredStore, isLocalStore } from '../workflows/store/index.ts';

export function describeStore(home: Home): Settings['store'] {
  const parsed = configSchema.shape.store.safeParse(readOwnConfig(home)?.store);
  if (!parsed.success) return { kind: 'postgres', place: undefined, invalid: true };
  const store = parsed.data || 'sqlite';
  if (isLocalStore(store)) return { kind: store };
  const url = URL.canParse(store) ? new URL(store) : undefined;
  // An `@` after the host means that the password holds a bare `/`, `?` or `#`, and was taken for the host and path.
  const isClear = url?.host && !`${url.pathname}${url.search}${url.hash}`.includes('@');
  return { kind: 'postgres', place: isClear ? url.host + url.pathname : undefined };
}

/** Saves a store only if it answers. */
export async function chooseStore(home: Home, store: string): Promise<void> {
  const candidate = await ConfiguredStore.open(home, store);
  const problem = await candidate.findProblem();
  await candidate.store.close();
  if (problem) throw new TarmacError('unavailable', problem.message);
  await updateSettings(home, () => ({ store: store === 'sqlite' ? undefined : store }));
}
