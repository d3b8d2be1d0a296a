// The steps that add, change, delete and reopen an action.
import { TarmacError } from '../../../shared/errors.ts';
import type { Action } from '../../../shared/vault/action.ts';
import { OPEN_BOX } from '../../../shared/vault/checkbox.ts';
import { ActionLine } from '../../../shared/vault/line.ts';
import { buildCapturedLine, buildNewLine, buildUpdatedLine, toFilename } from '../../../shared/vault/line-edits.ts';
import type { StepInput } from '../../../shared/vault/step-inputs.ts';
import { isTag } from '../../../shared/vault/words.ts';
import type { ListFile } from '../catalog/action-list.ts';
import { toAction } from '../catalog/action-list.ts';
import type { ProjectFile } from '../catalog/project-index.ts';
import type { VaultView } from '../catalog/view.ts';
import type { VaultEdit } from '../write/store.ts';
import type { ListEditor, WrittenLine } from './list-editor.ts';
import { doneTaskForEdit, openListDraft, openTaskForEdit, requireList } from './lookup.ts';
import { assertNoOpenSubTask } from './sub-tasks.ts';

/** A tag must name a project that exists, and be read back as that tag. */
export function requireTaggableProject({ projects }: VaultView, name: string): ProjectFile {
  const project = projects.findByFilename(toFilename(name), ['active', 'incubator', 'completed']);
  if (!project) throw new TarmacError('not_found', `Project '${name}' does not exist in any folder`);
  if (isTag(`+${project.filename}`)) return project;
  throw new TarmacError(
    'invalid_input',
    `'${project.filename}' cannot be a + tag. Rename ${project.path} so that it starts with a letter or digit and has no spaces.`,
  );
}

function addLine(editor: ListEditor, list: ListFile, line: ActionLine): WrittenLine {
  editor.edit.description = `Add '${line.parts.text}' to ${list.filePath}`;
  return editor.add(list, line);
}

export function addAction(editor: ListEditor, step: StepInput<'add'>): WrittenLine {
  const { edit } = editor;
  if (step.project?.trim()) requireTaggableProject(edit, step.project);
  const list = requireList(edit, step.context);
  return addLine(editor, list, buildNewLine(step, list, edit));
}

function canAddTo(edit: VaultEdit, list: ListFile): boolean {
  try {
    const draft = openListDraft(edit, list);
    draft.assertWritable();
    draft.assertClosedFrontMatter();
    return true;
  } catch (error) {
    if (error instanceof TarmacError) return false;
    throw error;
  }
}

/** A capture is never refused, so a list that cannot be edited sends it to the inbox. */
export function captureAction(editor: ListEditor, { text }: StepInput<'capture'>): WrittenLine {
  const { edit } = editor;
  const { line, list } = buildCapturedLine(text, edit, (candidate) => canAddTo(edit, candidate));
  // The inbox is the last resort, so it is opened in the way that a stray byte does not stop.
  if (!list) openListDraft(edit, edit.lists.inbox, { keepsBytes: true });
  return addLine(editor, list ?? edit.lists.inbox, line);
}

export function updateAction(editor: ListEditor, step: StepInput<'update'>): WrittenLine {
  const { edit } = editor;
  const task = openTaskForEdit(edit, step.id);
  if (step.project) requireTaggableProject(edit, step.project);
  const to = step.context === undefined ? undefined : requireList(edit, step.context);
  const line = buildUpdatedLine(task.body, step, { from: task.list.file, to }, edit);
  const { text } = task.parts(edit.isProject);
  edit.description = to ? `Move '${text}' to ${to.filePath}` : `Edit '${text}'`;
  return to ? editor.move(task, to, line) : editor.rewrite(task, line);
}

export function deleteAction(editor: ListEditor, { id }: StepInput<'delete'>): { action: Action; notes: string[] } {
  const { edit } = editor;
  const task = openTaskForEdit(edit, id);
  assertNoOpenSubTask(edit, task);
  const action = toAction(task, edit);
  edit.description = `Delete '${action.text}'`;
  return { action, notes: editor.cut(task) };
}

export function reopenAction(editor: ListEditor, { id }: StepInput<'reopen'>): WrittenLine {
  const { edit } = editor;
  const task = doneTaskForEdit(edit, id);
  const { contexts, text } = task.parts(edit.isProject);
  const line = new ActionLine(task.body, edit).remove('run').remove('done');
  edit.description = `Reopen '${text}'`;
  // A line that was ticked in its list has not left it.
  if (task.state !== 'completed') return editor.rewrite(task, line, task.box.replace(/x/i, ' '));
  const list = contexts.map((tag) => edit.findList(tag)).find(Boolean) ?? edit.lists.inbox;
  return editor.move(task, list, line, OPEN_BOX);
}
