// The tools that change actions and projects, each as the step that it stands for.

import type { actionEditContracts } from '../../shared/operations/vault/action-edits.ts';
import type { projectEditContracts } from '../../shared/operations/vault/project-edits.ts';
import type { ProjectMoveName } from '../../shared/vault/project.ts';
import { PROJECT_MOVES } from '../../shared/vault/project.ts';
import type { StepInput } from '../../shared/vault/step-inputs.ts';
import type { Call, Handlers } from '../registry/index.ts';
import type { WrittenLine } from './actions/list-editor.ts';
import { findTaskByLine } from './actions/lookup.ts';
import { requireArea } from './config/config.ts';
import { requireProjectToMove, requireProjectToUpdate } from './projects/edits.ts';
import { runStep } from './run-steps.ts';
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

export function createWriteHandlers(
  history: UndoHistory,
): Handlers<typeof actionEditContracts> & Handlers<typeof projectEditContracts> {
  const editing =
    <Input, Output>(work: (edit: VaultEdit, input: Input) => Output) =>
    (input: Input, { caller }: Call) =>
      history.edit(caller, (edit) => work(edit, input));

  return {
    add_action: editing((edit, input) => {
      const line = runStep(edit, 'add', input);
      return { ...withAction(line), list: line.list.context ?? input.context };
    }),
    add_to_waiting: editing(addToList('@waiting')),
    add_to_deferred: editing(addToList('@deferred')),
    add_to_incubating: editing(addToList('@incubating')),
    capture: editing((edit, input) => withAction(runStep(edit, 'capture', input))),
    complete_action: editing((edit, input) =>
      runStep(edit, 'complete', { ...input, id: input.id?.trim() || findTaskByLine(edit, input).id }),
    ),
    update_action: editing((edit, input) => withAction(runStep(edit, 'update', input))),
    delete_action: editing((edit, input) => ({ deleted: runStep(edit, 'delete', input).action })),
    reopen_action: editing((edit, input) => withAction(runStep(edit, 'reopen', input))),
    sweep_completed: editing((edit) => runStep(edit, 'sweep', {})),

    create_project: editing((edit, input) => runStep(edit, 'create_project', input)),
    complete_project: editing(moveProjectByTitle('complete')),
    activate_project: editing(moveProjectByTitle('activate')),
    move_project_to_incubator: editing(moveProjectByTitle('incubate')),
    descope_project: editing(moveProjectByTitle('descope')),
    reopen_project: editing((edit, input) => ({ path: moveProjectByTitle('reopen')(edit, input).path })),
    update_project_due_date: editing((edit, { title, due_date: due = null }) => ({
      ...updateProjectByTitle(edit, title, { due }),
      due,
    })),
    update_project_area: editing((edit, { title, new_area }) => {
      const area = requireArea(edit.config, new_area).name;
      return { ...updateProjectByTitle(edit, title, { area }), area };
    }),
    update_project_type: editing((edit, { title, project_type: type }) => ({
      ...updateProjectByTitle(edit, title, { type }),
      type,
    })),
    update_project_repo: editing((edit, { title, repo = null }) => ({
      path: updateProjectByTitle(edit, title, { repo }).path,
    })),
    update_review_dates: editing((edit, input) => runStep(edit, 'review', input)),

    undo: (_, { caller }) => history.undo(caller),
  };
}
