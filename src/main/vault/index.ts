import type { Clock } from '../platform/clock.ts';
import type { Home } from '../platform/home.ts';
import type { Operation } from '../registry/index.ts';

export interface VaultOptions {
  home: Home;
  clock: Clock;
}

export interface Vault {
  operations: Operation[];
  /** Calls `onChange` soon after a file of the vault, or the config, changes. Resolves to a way to stop. */
  watch(onChange: () => void): Promise<() => Promise<void>>;
}

export function createVault(_options: VaultOptions): Vault {
  return { operations: [], watch: async () => async () => {} };
}
