// Binds each of the vault's contracts to its behaviour. It is loaded apart from index.ts, since `tarmac today` needs none.

import { paged } from '../../shared/contracts/paging.ts';
import { vaultContracts } from '../../shared/operations/vault.ts';
import { type Handlers, implement, implementEach } from '../registry/index.ts';
import * as actions from './actions/queries.ts';
import type { VaultView } from './catalog/view.ts';
import { assertValidAreas, loadConfig, readReviewDays } from './config/config.ts';
import type { VaultInternals } from './index.ts';
import { buildMirror } from './mirror.ts';
import { readGoals } from './projects/goals.ts';
import * as projects from './projects/queries.ts';
import { findListIssues, findOrphanActions, findOrphanProjects, findProjectIssues } from './review/audits.ts';
import { listListsToReview, listProjectsToReview } from './review/review-dates.ts';
import { runSteps } from './run-steps.ts';
import { addArea, addContext, removeArea, removeContext } from './set-up/areas-and-contexts.ts';
import { importTasks } from './set-up/import.ts';
import { initVault, previewVault } from './set-up/init.ts';
import { getVaultStatus } from './set-up/status.ts';
import { createWriteHandlers } from './write-tools.ts';

function createHandlers({ store, history }: VaultInternals): Handlers<typeof vaultContracts> {
  const reading =
    <Input, Output>(work: (view: VaultView, input: Input) => Output | Promise<Output>) =>
    (input: Input) =>
      store.read((view) => work(view, input));

  return {
    list_actions: reading(actions.listActions),
    search_actions: reading(actions.searchActions),
    list_inbox: reading(actions.listInbox),
    list_completed_actions: reading(actions.listCompletedActions),

    list_active_projects: reading(projects.listActiveProjects),
    list_projects: reading(projects.listProjects),
    get_project: reading((view, { title }) => projects.getProject(view, title)),
    search_projects: reading(projects.searchProjects),
    list_areas: (page) => paged(page, (take) => ({ areas: take(loadConfig(store.options).areas) })),
    list_goals: reading(({ goals }, page) =>
      paged(page, (take) => ({ active: take(readGoals(goals.active)), incubator: take(readGoals(goals.incubator)) })),
    ),

    audit_projects: reading((view, page) => paged(page, (take) => ({ issues: take(findProjectIssues(view)) }))),
    audit_action_files: reading((view, page) => paged(page, (take) => ({ issues: take(findListIssues(view)) }))),
    audit_orphan_projects: reading((view, page) =>
      paged(page, (take) => ({ orphan_projects: take(findOrphanProjects(view)) })),
    ),
    audit_orphan_actions: reading((view, page) => {
      const { orphan_actions, invalid_contexts } = findOrphanActions(view);
      return paged(page, (take) => ({
        orphan_actions: take(orphan_actions),
        invalid_contexts: take(invalid_contexts),
      }));
    }),
    list_projects_needing_review: reading((view, input) =>
      paged(input, (take) => ({ projects_needing_review: take(listProjectsToReview(view, input.days_threshold)) })),
    ),
    list_actions_needing_review: reading((view, input) =>
      paged(input, (take) => ({ actions_needing_review: take(listListsToReview(view, input.days_threshold)) })),
    ),

    mirror_vault: reading(async (view, { known }) => ({
      ...(await buildMirror(view, known)),
      reviewDays: readReviewDays(store.options),
    })),
    get_notes: reading((view, { filename }) => projects.getNotes(view, filename)),

    ...createWriteHandlers(history),
    edit_vault: ({ steps, description, place }, { caller }) =>
      history.edit(caller, (edit) => runSteps(edit, steps, description), place),
    redo: (_, { caller }) => history.redo(caller),

    vault_status: () => getVaultStatus(store),
    preview_vault: (request) => previewVault(store.options, request),
    init_vault: (request) => initVault(store.options, request),
    add_area: ({ name }) => addArea(store, name),
    remove_area: ({ name }) => removeArea(store, name),
    add_context: ({ name }) => store.edit((edit) => addContext(edit, name)),
    remove_context: ({ name }) => store.edit((edit) => removeContext(edit, name)),
    import_tasks: ({ path, confirm }) => importTasks(store, path, confirm),
  };
}

export function createVaultOperations(internals: VaultInternals) {
  const operations = implement(vaultContracts, createHandlers(internals));
  return implementEach(vaultContracts, (name) => (input, call) => {
    // A person is shown a fault in the areas beside their lists. An MCP client would never learn of it, so its calls fail.
    if (call.caller.door === 'mcp') assertValidAreas(loadConfig(internals.store.options));
    return operations[name].run(input, call);
  });
}
