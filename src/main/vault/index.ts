import type { InputOf, OutputOf } from '../../shared/operations/index.ts';
import type { ConfigProblem } from '../../shared/operations/recovery.ts';
import type { ProjectName } from '../../shared/vault/project.ts';
import type { Caller } from '../registry/index.ts';
import type { ActionBatch } from './actions/add-missing.ts';
import { planMissingActions } from './actions/add-missing.ts';
import { listCompletedActions } from './actions/queries.ts';
import type { VaultOptions } from './config/config.ts';
import { loadConfig, readReviewDays, tryLoadConfig } from './config/config.ts';
import type { DatedItems } from './dated-items.ts';
import { readDatedItems, readProjectTitles } from './dated-items.ts';
import type { VaultDocuments } from './documents/documents.ts';
import { createDocuments } from './documents/documents.ts';
import type { ReportLink } from './documents/report-links.ts';
import { linkReport } from './documents/report-links.ts';
import type { HandOffs } from './hand-offs.ts';
import { createHandOffs } from './hand-offs.ts';
import { findStalledProjects } from './review/audits.ts';
import { runSteps } from './run-steps.ts';
import { VaultStore } from './write/store.ts';
import { createUndoHistory, type UndoHistory } from './write/undo-history.ts';

export type { MarkedAction } from './actions/add-missing.ts';
export type { HandOffOrigin } from './actions/origins.ts';
export type { ListedDocument } from './documents/document-index.ts';
export type { VaultDocument } from './documents/documents.ts';
export { filenameFromTitle } from './format/filename.ts';
export { renderFrontMatter } from './format/front-matter.ts';
export type { HandOffSubject } from './hand-offs.ts';

/** What operations.ts is built on. No other feature may use it. */
export interface VaultInternals {
  store: VaultStore;
  history: UndoHistory;
}

export interface Vault {
  /** The vault's root, and the execution-system folder in it. */
  location(): Promise<{ root: string; dir: string }>;
  reviewDays(): number;
  /** A fault in the config that the vault opens in spite of. */
  configProblem(): ConfigProblem | undefined;
  handOffs: HandOffs;
  documents: VaultDocuments;
  /** What is wrong with each file of actions, or folder of them, that cannot be read at all. */
  listReadErrors(): Promise<string[]>;
  /** As `list_completed_actions`. */
  completedActions(input: InputOf<'list_completed_actions'>): Promise<OutputOf<'list_completed_actions'>>;
  datedItems(until: string): Promise<DatedItems>;
  stalledProjects(): Promise<ProjectName[]>;
  /** By filename, opening no other project's file. */
  projectTitles(filenames: ReadonlySet<string>): Promise<Map<string, string>>;
  /** In one edit and in order, those whose mark no open or finished action of the project has. */
  addMissingActions(batch: ActionBatch, caller: Caller): Promise<{ added: number; existing: number }>;
  /** Adds a line under the project's `## Reports`, unless that report is linked already or the project is gone. */
  linkReport(projectFilename: string, link: ReportLink): Promise<void>;
}

export function createVault(options: VaultOptions): Vault & { internals: VaultInternals } {
  const store = new VaultStore(options);
  const history = createUndoHistory(store);
  return {
    internals: { store, history },
    location: async () => {
      const { root, dir } = loadConfig(options);
      return { root, dir };
    },
    reviewDays: () => readReviewDays(options),
    configProblem: () => tryLoadConfig(options)?.areasProblem?.shown,
    handOffs: createHandOffs(store),
    documents: createDocuments(store),
    listReadErrors: () =>
      store.read(({ lists }) =>
        lists
          .readErrors(lists.load([...lists.listFiles(), lists.inbox, lists.completedSince()]))
          .map(({ message }) => message),
      ),
    completedActions: (input) => store.read((view) => listCompletedActions(view, input)),
    datedItems: (until) => store.read((view) => readDatedItems(view, until)),
    stalledProjects: () => store.read(findStalledProjects),
    projectTitles: (filenames) => store.read((view) => readProjectTitles(view, filenames)),
    addMissingActions: (batch, caller) =>
      history.edit(caller, (edit) => {
        const { steps, description } = planMissingActions(edit, batch);
        runSteps(edit, steps, description);
        return { added: steps.length, existing: batch.actions.length - steps.length };
      }),
    linkReport: (filename, link) => store.edit((edit) => linkReport(edit, filename, link)),
  };
}
