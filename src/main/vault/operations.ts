// Binds each of the vault's contracts to its behaviour.

import type { z } from 'zod';
import type { Contract } from '../../shared/contracts/contract.ts';
import { paged } from '../../shared/contracts/paging.ts';
import * as actionQueries from '../../shared/operations/vault/action-queries.ts';
import * as audits from '../../shared/operations/vault/audits.ts';
import * as projectQueries from '../../shared/operations/vault/project-queries.ts';
import * as screens from '../../shared/operations/vault/screens.ts';
import * as setUp from '../../shared/operations/vault/set-up.ts';
import { implement, type Operation } from '../registry/index.ts';
import * as actions from './actions/queries.ts';
import type { VaultView } from './catalog/view.ts';
import { loadConfig, readReviewDays } from './config/config.ts';
import { buildMirror } from './mirror.ts';
import { readGoals } from './projects/goals.ts';
import * as projects from './projects/queries.ts';
import { findListIssues, findOrphanActions, findOrphanProjects, findProjectIssues } from './review/audits.ts';
import { listListsToReview, listProjectsToReview } from './review/review-dates.ts';
import { addArea, addContext, removeArea, removeContext } from './set-up/areas-and-contexts.ts';
import { importTasks } from './set-up/import.ts';
import { initVault, previewVault } from './set-up/init.ts';
import { getVaultStatus } from './set-up/status.ts';
import type { VaultStore } from './write/store.ts';
import type { UndoHistory } from './write/undo-history.ts';
import { writeOperations } from './write-tools.ts';

export function vaultOperations(store: VaultStore, history: UndoHistory): Operation[] {
  const reading = <Input extends z.ZodObject, Output extends z.ZodType>(
    contract: Contract<string, Input, Output>,
    work: (view: VaultView, input: z.output<Input>) => z.output<Output> | Promise<z.output<Output>>,
  ) => implement(contract, (input) => store.read((view) => work(view, input)));

  return [
    reading(actionQueries.listActions, actions.listActions),
    reading(actionQueries.searchActions, actions.searchActions),
    reading(actionQueries.listInbox, actions.listInbox),
    reading(actionQueries.listCompletedActions, actions.listCompletedActions),

    reading(projectQueries.listActiveProjects, projects.listActiveProjects),
    reading(projectQueries.listProjects, projects.listProjects),
    reading(projectQueries.getProject, (view, { title }) => projects.getProject(view, title)),
    reading(projectQueries.searchProjects, projects.searchProjects),
    implement(projectQueries.listAreas, (page) =>
      paged(page, (take) => ({ areas: take(loadConfig(store.options).areas) })),
    ),
    reading(projectQueries.listGoals, ({ goals }, page) =>
      paged(page, (take) => ({ active: take(readGoals(goals.active)), incubator: take(readGoals(goals.incubator)) })),
    ),

    reading(audits.auditProjects, (view, page) => paged(page, (take) => ({ issues: take(findProjectIssues(view)) }))),
    reading(audits.auditActionFiles, (view, page) => paged(page, (take) => ({ issues: take(findListIssues(view)) }))),
    reading(audits.auditOrphanProjects, (view, page) =>
      paged(page, (take) => ({ orphan_projects: take(findOrphanProjects(view)) })),
    ),
    reading(audits.auditOrphanActions, (view, page) => {
      const { orphan_actions, invalid_contexts } = findOrphanActions(view);
      return paged(page, (take) => ({
        orphan_actions: take(orphan_actions),
        invalid_contexts: take(invalid_contexts),
      }));
    }),
    reading(audits.listProjectsNeedingReview, (view, input) =>
      paged(input, (take) => ({ projects_needing_review: take(listProjectsToReview(view, input.days_threshold)) })),
    ),
    reading(audits.listActionsNeedingReview, (view, input) =>
      paged(input, (take) => ({ actions_needing_review: take(listListsToReview(view, input.days_threshold)) })),
    ),

    reading(screens.mirrorVault, async (view, { known }) => ({
      ...(await buildMirror(view, known)),
      reviewDays: readReviewDays(store.options),
    })),
    reading(screens.getNotes, (view, { filename }) => projects.getNotes(view, filename)),

    ...writeOperations(history),

    implement(setUp.vaultStatus, () => getVaultStatus(store)),
    implement(setUp.previewVault, (request) => previewVault(store.options, request)),
    implement(setUp.initVault, (request) => initVault(store.options, request)),
    implement(setUp.addArea, ({ name }) => addArea(store, name)),
    implement(setUp.removeArea, ({ name }) => removeArea(store, name)),
    implement(setUp.addContext, ({ name }) => store.edit((edit) => addContext(edit, name))),
    implement(setUp.removeContext, ({ name }) => store.edit((edit) => removeContext(edit, name))),
    implement(setUp.importTasks, ({ path, confirm }) => importTasks(store, path, confirm)),
  ];
}
