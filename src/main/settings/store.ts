import type { Settings } from '../../shared/operations/settings.ts';
import { updateSettings } from '../platform/config.ts';
import type { Home } from '../platform/home.ts';
import { configuredStore, openStore } from '../workflows/index.ts';

export function describeStore(home: Home): Settings['store'] {
  const store = configuredStore(home);
  if (store === 'sqlite' || store === 'fs') return { kind: store };
  const url = URL.canParse(store) ? new URL(store) : undefined;
  // An `@` after the host means that the password holds a bare `/`, `?` or `#`, and was taken for the host and path.
  const isClear = url?.host && !`${url.pathname}${url.search}${url.hash}`.includes('@');
  return { kind: 'postgres', place: isClear ? url.host + url.pathname : undefined };
}

/** The app cannot start on a store that does not open, and Settings could then not put it right. */
export async function chooseStore(home: Home, store: string): Promise<void> {
  await (await openStore(home, store)).close();
  await updateSettings(home, () => ({ store: store === 'sqlite' ? undefined : store }));
}
