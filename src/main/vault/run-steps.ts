// Carries out the steps of an edit. The tools and the page both write through here.

import type { Step, StepInput, StepKind } from '../../shared/vault/step-inputs.ts';
import { completeAction, sweepCompleted } from './actions/complete.ts';
import { addAction, captureAction, deleteAction, reopenAction, updateAction } from './actions/edits.ts';
import { editLists, type ListEditor } from './actions/list-editor.ts';
import { notesAsText } from './format/notes.ts';
import { createProject, moveProject, updateProject } from './projects/edits.ts';
import { markListsReviewed, markReviewed } from './review/review-dates.ts';
import type { VaultEdit } from './write/store.ts';

function createProjectFromAction(editor: ListEditor, step: StepInput<'create_project'>) {
  const notes = step.from ? deleteAction(editor, { id: step.from }).notes : [];
  const created = createProject(editor.edit, step);
  if (notes.length > 0) {
    const draft = editor.edit.drafts.open(created.path);
    draft.splice({ start: draft.lines.length, count: 0, lines: ['', ...notesAsText(notes).split('\n')] });
  }
  return created;
}

const STEP_RUNNERS = {
  capture: captureAction,
  add: addAction,
  update: updateAction,
  complete: completeAction,
  delete: deleteAction,
  reopen: reopenAction,
  sweep: sweepCompleted,
  create_project: createProjectFromAction,
  update_project: ({ edit }, step) => updateProject(edit, step),
  move_project(editor, step) {
    // Whether open actions hold the project back is judged with the earlier steps made.
    editor.flush();
    return moveProject(editor.edit, step);
  },
  review: ({ edit }, step) => markReviewed(edit, step),
  review_lists: ({ edit }, step) => markListsReviewed(edit, step),
} satisfies { [Kind in StepKind]: (editor: ListEditor, step: StepInput<Kind>) => unknown };

type StepResult<Kind extends StepKind> = ReturnType<(typeof STEP_RUNNERS)[Kind]>;

const runners: { [Kind in StepKind]: (editor: ListEditor, step: StepInput<Kind>) => StepResult<Kind> } = STEP_RUNNERS;

/** An edit of one step, which also words its description. */
export const runStep = <Kind extends StepKind>(edit: VaultEdit, kind: Kind, input: StepInput<Kind>): StepResult<Kind> =>
  editLists(edit, (editor) => runners[kind](editor, input));

/** Several steps that land together and undo together. Returns the filename of a project that one created. */
export function runSteps(edit: VaultEdit, steps: readonly Step[], description: string): { created?: string } {
  let created: string | undefined;
  editLists(edit, (editor) => {
    const run = <Kind extends StepKind>(kind: Kind, input: StepInput<Kind>) => runners[kind](editor, input);
    for (const step of steps) {
      if (step.do === 'create_project') created = run(step.do, step).filename;
      else run(step.do, step);
    }
  });
  edit.description = description;
  return { created };
}
