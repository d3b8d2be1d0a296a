// Binds each of the vault's contracts to its behaviour.

import type { z } from 'zod';
import type { Contract } from '../../shared/contracts/contract.ts';
import { paged } from '../../shared/contracts/paging.ts';
import * as actionEdits from '../../shared/operations/vault/action-edits.ts';
import * as actionQueries from '../../shared/operations/vault/action-queries.ts';
import * as audits from '../../shared/operations/vault/audits.ts';
import * as projectEdits from '../../shared/operations/vault/project-edits.ts';
import * as projectQueries from '../../shared/operations/vault/project-queries.ts';
import * as setUp from '../../shared/operations/vault/set-up.ts';
import { implement, type Operation } from '../registry/index.ts';
import { addTo, captureText } from './actions/add.ts';
import { remove, reopen, update } from './actions/change.ts';
import { completeOne, sweep } from './actions/complete.ts';
import { takeDone } from './actions/lookup.ts';
import { actionAt, type Spot } from './actions/placing.ts';
import * as actions from './actions/queries.ts';
import { listIssues, orphanActions, orphanProjects, projectIssues } from './audits.ts';
import type { View } from './catalog/view.ts';
import { areaNamed, loadConfig } from './config.ts';
import type { History } from './history.ts';
import * as project from './projects/edits.ts';
import { goalsIn } from './projects/goals.ts';
import * as projects from './projects/queries.ts';
import { listsDue, markReviewed, projectsDue } from './review.ts';
import { screenOperations } from './screens/operations.ts';
import { importFrom } from './set-up/import.ts';
import { init, preview } from './set-up/init.ts';
import { addArea, addContext, removeArea, removeContext } from './set-up/shelves.ts';
import { status } from './set-up/status.ts';
import type { Edit, Store } from './store.ts';

type Binding<Context> = <Input extends z.ZodObject, Output extends z.ZodType>(
  contract: Contract<string, Input, Output>,
  work: (context: Context, input: z.output<Input>) => z.output<Output>,
) => Operation;

const written = (edit: Edit, spot: Spot) => ({ action: actionAt(edit, spot) });

export function vaultOperations(store: Store, history: History): Operation[] {
  const reading: Binding<View> = (contract, work) =>
    implement(contract, (input) => store.read((view) => work(view, input)));

  const editing: Binding<Edit> = (contract, work) =>
    implement(contract, (input, { caller }) => history.edit(caller, (edit) => work(edit, input)));

  return [
    reading(actionQueries.listActions, actions.list),
    reading(actionQueries.searchActions, actions.search),
    reading(actionQueries.listInbox, actions.inbox),
    reading(actionQueries.listCompletedActions, actions.completed),

    editing(actionEdits.addAction, (edit, input) => {
      const spot = addTo(edit, input.context, input);
      return { ...written(edit, spot), list: spot.place.context ?? input.context };
    }),
    editing(actionEdits.addToWaiting, (edit, input) => written(edit, addTo(edit, '@waiting', input))),
    editing(actionEdits.addToDeferred, (edit, input) => written(edit, addTo(edit, '@deferred', input))),
    editing(actionEdits.addToIncubating, (edit, input) => written(edit, addTo(edit, '@incubating', input))),
    editing(actionEdits.capture, (edit, { text }) => written(edit, captureText(edit, text))),
    editing(actionEdits.completeAction, completeOne),
    editing(actionEdits.updateAction, (edit, input) => written(edit, update(edit, input))),
    editing(actionEdits.deleteAction, (edit, { id }) => ({ deleted: remove(edit, id) })),
    editing(actionEdits.reopenAction, (edit, { id }) => written(edit, reopen(edit, takeDone(edit, id)))),
    editing(actionEdits.sweepCompleted, sweep),
    implement(actionEdits.undo, (_, { caller }) => history.undo(caller)),

    reading(projectQueries.listActiveProjects, projects.overview),
    reading(projectQueries.listProjects, projects.list),
    reading(projectQueries.getProject, (view, { title }) => projects.detail(view, title)),
    reading(projectQueries.searchProjects, projects.search),
    implement(projectQueries.listAreas, (page) =>
      paged(page, (take) => ({ areas: take(loadConfig(store.options).areas) })),
    ),
    reading(projectQueries.listGoals, ({ goals }, page) =>
      paged(page, (take) => ({ active: take(goalsIn(goals.active)), incubator: take(goalsIn(goals.incubator)) })),
    ),

    editing(projectEdits.createProject, project.create),
    editing(projectEdits.completeProject, (edit, { title }) => project.complete(edit, title)),
    editing(projectEdits.activateProject, (edit, { title }) => project.activate(edit, title)),
    editing(projectEdits.moveProjectToIncubator, (edit, { title }) => project.incubate(edit, title)),
    editing(projectEdits.descopeProject, (edit, { title }) => project.descope(edit, title)),
    editing(projectEdits.reopenProject, (edit, { title }) => project.reopen(edit, title)),
    editing(projectEdits.updateProjectDueDate, (edit, { title, due_date }) => {
      const due = due_date ?? null;
      return { ...project.update(edit, title, { due }), due };
    }),
    editing(projectEdits.updateProjectArea, (edit, { title, new_area }) => {
      const { name: area, kebab } = areaNamed(edit.config, new_area);
      return { ...project.update(edit, title, { area }, kebab), area };
    }),
    editing(projectEdits.updateProjectType, (edit, { title, project_type: type }) => ({
      ...project.update(edit, title, { type }),
      type,
    })),
    editing(projectEdits.updateProjectRepo, (edit, { title, repo }) => ({
      path: project.update(edit, title, { repo: repo || null }).path,
    })),
    editing(projectEdits.updateReviewDates, markReviewed),

    reading(audits.auditProjects, (view, page) => paged(page, (take) => ({ issues: take(projectIssues(view)) }))),
    reading(audits.auditActionFiles, (view, page) => paged(page, (take) => ({ issues: take(listIssues(view)) }))),
    reading(audits.auditOrphanProjects, (view, page) =>
      paged(page, (take) => ({ orphan_projects: take(orphanProjects(view)) })),
    ),
    reading(audits.auditOrphanActions, (view, page) => {
      const { orphan_actions, invalid_contexts } = orphanActions(view);
      return paged(page, (take) => ({
        orphan_actions: take(orphan_actions),
        invalid_contexts: take(invalid_contexts),
      }));
    }),
    reading(audits.listProjectsNeedingReview, (view, input) =>
      paged(input, (take) => ({ projects_needing_review: take(projectsDue(view, input.days_threshold)) })),
    ),
    reading(audits.listActionsNeedingReview, (view, input) =>
      paged(input, (take) => ({ actions_needing_review: take(listsDue(view, input.days_threshold)) })),
    ),

    ...screenOperations(store, history),

    implement(setUp.vaultStatus, () => status(store)),
    implement(setUp.previewVault, (request) => preview(store.options, request)),
    implement(setUp.initVault, (request) => init(store.options, request)),
    implement(setUp.addArea, ({ name }) => addArea(store, name)),
    implement(setUp.removeArea, ({ name }) => removeArea(store, name)),
    implement(setUp.addContext, ({ name }) => store.edit((edit) => addContext(edit, name))),
    implement(setUp.removeContext, ({ name }) => store.edit((edit) => removeContext(edit, name))),
    implement(setUp.importTasks, ({ path, confirm }) => importFrom(store, path, confirm)),
  ];
}
