import { messageOf } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { NoVaultChosen, tryLoadConfig } from '../config/config.ts';
import { findProblemFiles } from '../review/audits.ts';
import type { VaultStore } from '../write/store.ts';

export async function getVaultStatus(store: VaultStore): Promise<OutputOf<'vault_status'>> {
  const { root = null, dir = null } = tryLoadConfig(store.options) ?? {};
  try {
    return await store.read((view) => {
      const contexts = view.lists.contextNames();
      return { ready: true, chosen: true, problem: null, root, dir, contexts, problems: findProblemFiles(view) };
    });
  } catch (error) {
    const chosen = !(error instanceof NoVaultChosen);
    return { ready: false, chosen, problem: messageOf(error), root, dir, contexts: [], problems: [] };
  }
}
