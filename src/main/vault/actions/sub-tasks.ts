import { TarmacError } from '../../../shared/errors.ts';
import type { Task } from '../catalog/action-list.ts';
import { findEndOfNotes } from '../format/notes.ts';
import type { VaultEdit } from '../write/store.ts';
import { openListDraft } from './lookup.ts';

/** The line after the action and its notes. */
export const findEndOfTask = (edit: VaultEdit, { list, index }: Task): number =>
  findEndOfNotes(openListDraft(edit, list.file).lines, index);

export function listSubTasks(edit: VaultEdit, task: Task): Task[] {
  const { tasks } = task.list;
  const endLine = findEndOfTask(edit, task);
  let end = task.position + 1;
  while ((tasks[end]?.index ?? Infinity) < endLine) end++;
  return tasks.slice(task.position + 1, end);
}

export const findOpenSubTask = (edit: VaultEdit, task: Task): Task | undefined =>
  listSubTasks(edit, task).find(({ mark }) => mark === 'open');

export function assertNoOpenSubTask(edit: VaultEdit, task: Task): void {
  const open = findOpenSubTask(edit, task);
  if (!open) return;
  const [parent, child] = [task, open].map((each) => each.parts(edit.isProject).text);
  throw new TarmacError('blocked', `'${parent}' has an open sub-task, '${child}'. Complete or remove that first.`);
}
