import type { InputOf } from '../../../shared/operations/index.ts';
import type { Action } from '../../../shared/vault/action.ts';
import { type Task, toAction } from '../catalog/list.ts';
import type { Edit } from '../store.ts';
import { takeOpen } from './lookup.ts';
import { actionText, listNamed, projectTag } from './names.ts';
import {
  cut,
  listTagOf,
  moveTo,
  OPEN_BOX,
  refuseOpenSubTasks,
  rewrite,
  type Spot,
  tagFor,
  textOf,
  wordingOf,
} from './placing.ts';

type Update = InputOf<'update_action'>;

const TASK_WORD = /(?<!\S)task:[\w-]+\/\S+/;

/** Without the word that ties it to a plan, the task would be added again. */
function withTaskWord(text: string, before: string): string {
  const word = TASK_WORD.exec(before)?.[0];
  return word && !TASK_WORD.test(text) ? `${text} ${word}` : text;
}

/** The line as the update would have it, and the list that it names. */
export function reworded(edit: Edit, task: Task, { text, context, project, due, defer }: Update) {
  const before = task.parts(edit.isProject);
  const wording = wordingOf(edit, task);
  const trailing = new Set(wording.trailing('project'));
  const oldProject = before.projects.find((tag) => trailing.has(tag) || edit.isProject(tag)) ?? null;
  const oldContext = listTagOf(edit, task) ?? wording.trailing('context')[0] ?? null;
  if (text !== undefined) wording.setText(withTaskWord(actionText(text), before.text));
  if (project === null) wording.swap('project', oldProject ?? before.projects[0] ?? null, null);
  else if (project !== undefined) {
    const filename = projectTag(edit, project);
    wording.retag('project', oldProject, filename).leadWith(filename);
  }
  wording.set('due', due).set('defer', defer);

  const place = context === undefined ? undefined : listNamed(edit, context);
  if (place) wording.retag('context', oldContext, tagFor(place));
  return { wording, place };
}

export function update(edit: Edit, input: Update): Spot {
  const task = takeOpen(edit, input.id);
  const { wording, place } = reworded(edit, task, input);
  edit.description = `${place ? 'Move' : 'Edit'} '${textOf(edit, task)}'${place ? ` to ${place.filePath}` : ''}`;
  return place ? moveTo(edit, task, place, wording) : rewrite(edit, task, wording);
}

export function remove(edit: Edit, id: string): Action {
  const task = takeOpen(edit, id);
  refuseOpenSubTasks(edit, task);
  cut(edit, task);
  const action = toAction(task, edit.isProject);
  edit.description = `Delete '${action.text}'`;
  return action;
}

export function reopen(edit: Edit, task: Task): Spot {
  const { contexts, text } = task.parts(edit.isProject);
  const wording = wordingOf(edit, task).remove('run').remove('done');
  edit.description = `Reopen '${text}'`;
  // A line that was ticked in its list has not left it.
  if (task.state !== 'completed') return rewrite(edit, task, wording, task.box.replace(/x/i, ' '));
  const place = contexts.map((tag) => edit.lists.named(tag)).find(Boolean) ?? edit.lists.inbox;
  return moveTo(edit, task, place, wording, OPEN_BOX);
}
