import type { Operation } from '../registry/index.ts';
import { addMissing } from './actions/add-missing.ts';
import { loadConfig, requireAreas, reviewDays, usableConfig } from './config.ts';
import { createDocuments } from './documents.ts';
import { createHandOffs } from './hand-offs.ts';
import { createHistory } from './history.ts';
import { vaultOperations } from './operations.ts';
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
    operations: vaultOperations(store, history).map(strictOverMcp),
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
        lists.refusals(lists.read([...lists.places(), lists.inbox, lists.completed])).map(({ message }) => message),
      ),
    projectTitles: (filenames) =>
      store.read(({ projects }) => {
        const found = projects.read(undefined, (filename) => filenames.has(filename));
        return new Map(found.reverse().map(({ filename, title }) => [filename, title]));
      }),
    addMissing: (batch, caller) => history.edit(caller, (edit) => addMissing(edit, batch)),
    linkReport: (filename, link) => store.edit((edit) => linkReport(edit, filename, link)),
  };
}
