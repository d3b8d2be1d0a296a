import { lazy } from '../platform/async/lazy.ts';
import type { Operation } from '../registry/index.ts';
import { addMissing } from './actions/add-missing.ts';
import { completed } from './actions/queries.ts';
import { agenda, titlesOf } from './agenda.ts';
import { loadConfig, requireAreas, reviewDays, usableConfig } from './config.ts';
import { createDocuments } from './documents.ts';
import { createHandOffs } from './hand-offs.ts';
import { createHistory } from './history.ts';
import { linkReport } from './projects/reports.ts';
import { Store } from './store.ts';
import type { Vault, VaultOptions } from './types.ts';

export { filenameFromTitle } from './format/filename.ts';
export { renderFrontMatter } from './format/front-matter.ts';
export { fold } from './format/text.ts';
export type * from './types.ts';

export function createVault(options: VaultOptions): Vault {
  const store = new Store(options);
  const history = createHistory(store);
  /** A person is shown a fault in the areas beside their lists. An MCP client would never learn of it, so its calls fail. */
  const strictOverMcp = ({ contract, run }: Operation): Operation => ({
    contract,
    run(input, call) {
      if (call.caller.door === 'mcp') requireAreas(loadConfig(options));
      return run(input, call);
    },
  });
  return {
    operations: lazy(async () => (await import('./operations.ts')).vaultOperations(store, history).map(strictOverMcp)),
    watch: async (onChange) => (await import('./watch.ts')).watchVault(options, onChange),
    location: async () => {
      const { root, dir } = loadConfig(options);
      return { root, dir };
    },
    reviewDays: () => reviewDays(options),
    configProblem: () => usableConfig(options)?.areasProblem?.shown,
    handOffs: createHandOffs(store),
    documents: createDocuments(store),
    illegibleLists: () =>
      store.read(({ lists }) =>
        lists
          .refusals(lists.load([...lists.places(), lists.inbox, lists.completedSince()]))
          .map(({ message }) => message),
      ),
    completedActions: (input) => store.read((view) => completed(view, input)),
    agenda: (until) => store.read((view) => agenda(view, until)),
    projectTitles: (filenames) => store.read((view) => titlesOf(view, filenames)),
    addMissing: (batch, caller) => history.edit(caller, (edit) => addMissing(edit, batch)),
    linkReport: (filename, link) => store.edit((edit) => linkReport(edit, filename, link)),
  };
}
