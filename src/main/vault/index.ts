import type { Vault, VaultOptions } from './types.ts';

export { filenameFromTitle } from './format/filename.ts';
export { renderFrontMatter } from './format/front-matter.ts';
export type * from './types.ts';

export function createVault(_options: VaultOptions): Vault {
  return { operations: [], watch: async () => async () => {} } as unknown as Vault;
}
