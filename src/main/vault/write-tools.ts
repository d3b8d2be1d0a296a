// The tools that change actions and projects, each as the step that it stands for.

import type { z } from 'zod';
import type { Contract } from '../../shared/contracts/contract.ts';
import * as actionEdits from '../../shared/operations/vault/action-edits.ts';
import * as projectEdits from '../../shared/operations/vault/project-edits.ts';
import { editVault, redo } from '../../shared/operations/vault/screens.ts';
import type { ProjectMoveName } from '../../shared/vault/project.ts';
import { PROJECT_MOVES } from '../../shared/vault/project.ts';
import type { StepInput } from '../../shared/vault/step-inputs.ts';
import type { Operation } from '../registry/index.ts';
import { implement } from '../registry/index.ts';
import type { WrittenLine } from './actions/list-editor.ts';
import { findTaskByLine } from './actions/lookup.ts';
import { requireArea } from './config/config.ts';
import { requireProjectToMove, requireProjectToUpdate } from './projects/edits.ts';
import { runStep, runSteps } from './run-steps.ts';
import type { VaultEdit } from './write/store.ts';
import type { UndoHistory } from './write/undo-history.ts';

const withAction = (line: WrittenLine) => ({ action: line.readBack() });

const addToList = (context: string) => (edit: VaultEdit, input: Omit<StepInput<'add'>, 'context'>) =>
  withAction(runStep(edit, 'add', { ...input, context }));

const moveProjectByTitle =
  (move: ProjectMoveName) =>
  (edit: VaultEdit, { title }: { title: string }) => {
    const { filename, path } = requireProjectToMove(edit, title, move);
    return runStep(edit, 'move_project', { filename, path, folder: PROJECT_MOVES[move].to });
  };

function updateProjectByTitle(edit: VaultEdit, title: string, fields: Partial<StepInput<'update_project'>>) {
  const { filename, path } = requireProjectToUpdate(edit, title);
  return runStep(edit, 'update_project', { ...fields, filename, path });
}

export function writeOperations(history: UndoHistory): Operation[] {
  const editing = <Input extends z.ZodObject, Output extends z.ZodType>(
    contract: Contract<string, Input, Output>,
    work: (edit: VaultEdit, input: z.output<Input>) => z.output<Output>,
  ) => implement(contract, (input, { caller }) => history.edit(caller, (edit) => work(edit, input)));

  return [
    editing(actionEdits.addAction, (edit, input) => {
      const line = runStep(edit, 'add', input);
      return { ...withAction(line), list: line.list.context ?? input.context };
    }),
    editing(actionEdits.addToWaiting, addToList('@waiting')),
    editing(actionEdits.addToDeferred, addToList('@deferred')),
    editing(actionEdits.addToIncubating, addToList('@incubating')),
    editing(actionEdits.capture, (edit, input) => withAction(runStep(edit, 'capture', input))),
    editing(actionEdits.completeAction, (edit, input) =>
      runStep(edit, 'complete', { ...input, id: input.id?.trim() || findTaskByLine(edit, input).id }),
    ),
    editing(actionEdits.updateAction, (edit, input) => withAction(runStep(edit, 'update', input))),
    editing(actionEdits.deleteAction, (edit, input) => ({ deleted: runStep(edit, 'delete', input).action })),
    editing(actionEdits.reopenAction, (edit, input) => withAction(runStep(edit, 'reopen', input))),
    editing(actionEdits.sweepCompleted, (edit) => runStep(edit, 'sweep', {})),

    editing(projectEdits.createProject, (edit, input) => runStep(edit, 'create_project', input)),
    editing(projectEdits.completeProject, moveProjectByTitle('complete')),
    editing(projectEdits.activateProject, moveProjectByTitle('activate')),
    editing(projectEdits.moveProjectToIncubator, moveProjectByTitle('incubate')),
    editing(projectEdits.descopeProject, moveProjectByTitle('descope')),
    editing(projectEdits.reopenProject, (edit, input) => ({ path: moveProjectByTitle('reopen')(edit, input).path })),
    editing(projectEdits.updateProjectDueDate, (edit, { title, due_date: due = null }) => ({
      ...updateProjectByTitle(edit, title, { due }),
      due,
    })),
    editing(projectEdits.updateProjectArea, (edit, { title, new_area }) => {
      const area = requireArea(edit.config, new_area).name;
      return { ...updateProjectByTitle(edit, title, { area }), area };
    }),
    editing(projectEdits.updateProjectType, (edit, { title, project_type: type }) => ({
      ...updateProjectByTitle(edit, title, { type }),
      type,
    })),
    editing(projectEdits.updateProjectRepo, (edit, { title, repo = null }) => ({
      path: updateProjectByTitle(edit, title, { repo }).path,
    })),
    editing(projectEdits.updateReviewDates, (edit, input) => runStep(edit, 'review', input)),

    implement(editVault, ({ steps, description, place }, { caller }) =>
      history.edit(caller, (edit) => runSteps(edit, steps, description), place),
    ),
    implement(actionEdits.undo, (_, { caller }) => history.undo(caller)),
    implement(redo, (_, { caller }) => history.redo(caller)),
  ];
}
