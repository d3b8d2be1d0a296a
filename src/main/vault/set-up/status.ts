import { messageOf } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { troubles } from '../audits.ts';
import { usableConfig } from '../config.ts';
import type { Store } from '../store.ts';

export async function status(store: Store): Promise<OutputOf<'vault_status'>> {
  const { root = null, dir = null } = usableConfig(store.options) ?? {};
  try {
    return await store.read((view) => {
      const contexts = view.lists.contextNames();
      return { ready: true, problem: null, root, dir, contexts, problems: troubles(view) };
    });
  } catch (error) {
    return { ready: false, problem: messageOf(error), root, dir, contexts: [], problems: [] };
  }
}
