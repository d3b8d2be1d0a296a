import { addMissing } from './actions/add-missing.ts';
import { loadConfig } from './config.ts';
import { createDocuments } from './documents.ts';
import { createHandOffs } from './hand-offs.ts';
import { vaultOperations } from './operations.ts';
import { linkReport } from './projects/reports.ts';
import { Store } from './store.ts';
import type { Vault, VaultOptions } from './types.ts';

export { filenameFromTitle } from './format/filename.ts';
export { renderFrontMatter } from './format/front-matter.ts';
export { fold, groupBy } from './format/text.ts';
export type * from './types.ts';

export function createVault(options: VaultOptions): Vault {
  const store = new Store(options);
  return {
    operations: vaultOperations(store),
    watch: async (onChange) => (await import('./watch.ts')).watchVault(options, onChange),
    location: async () => {
      const { root, dir } = loadConfig(options);
      return { root, dir };
    },
    handOffs: createHandOffs(store),
    documents: createDocuments(store),
    addMissing: (context, project, wanted) => store.edit((edit) => addMissing(edit, context, project, wanted)),
    linkReport: (filename, link) => store.edit((edit) => linkReport(edit, filename, link)),
  };
}
