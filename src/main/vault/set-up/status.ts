import { messageOf } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { isFolder } from '../../platform/files.ts';
import { troubles } from '../audits.ts';
import { type Store, vaultMissing } from '../store.ts';

export async function status(store: Store): Promise<OutputOf<'vault_status'>> {
  try {
    return await store.read((view) => {
      const { root, dir } = view.config;
      const problem = isFolder(root) ? null : vaultMissing(root).message;
      const contexts = [...new Set(view.lists.contextPlaces().flatMap(({ context }) => context ?? []))];
      return { ready: problem === null, problem, root, dir, contexts, problems: troubles(view) };
    });
  } catch (error) {
    return { ready: false, problem: messageOf(error), root: null, dir: null, contexts: [], problems: [] };
  }
}
