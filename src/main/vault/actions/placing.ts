// Taking actions out of lists and putting them in, notes and all.
import { TarmacError } from '../../../shared/errors.ts';
import type { Action } from '../../../shared/vault/action.ts';
import { List, type ListPlace, type Task, toAction } from '../catalog/list.ts';
import type { View } from '../catalog/view.ts';
import { insertAtEnd, insertAtTop, insertInSection } from '../format/insertion.ts';
import { isBlank, type Splice } from '../format/lines.ts';
import { endOfNotes, notesBelow } from '../format/notes.ts';
import type { Section } from '../format/sections.ts';
import { Wording } from '../format/wording.ts';
import { isTag } from '../format/words.ts';
import type { Edit } from '../store.ts';
import { draftOf } from './lookup.ts';

export const OPEN_BOX = '- [ ] ';

/** A list, or the part of a context list that is under a state's heading. */
export type Destination = ListPlace & { section?: Section };

/** Where a line was written. */
export interface Spot {
  place: ListPlace;
  splice: Splice;
}

export const wordingOf = ({ isProject, today }: View, { body }: Pick<Task, 'body'>): Wording =>
  new Wording(body, isProject, today);

export const textOf = ({ isProject }: View, task: Task): string => task.parts(isProject).text;

/** A name such as `@deep work` cannot be a tag, and needs none: an untagged line has its list's context. */
export const tagFor = ({ context }: ListPlace): string | null => (context && isTag(context) ? context : null);

/** The tag that names the action's list, or else any list. Another `@` word, such as `@maria`, may be a name. */
export function listTagOf({ lists, isProject }: View, task: Task): string | null {
  const contexts = [...new Set(task.parts(isProject).contexts)];
  return contexts.find((tag) => tag === task.list.place.context) ?? contexts.find((tag) => lists.named(tag)) ?? null;
}

/** The inbox grows downwards, oldest first. Every other file has its newest at the top. */
export function put(edit: Edit, place: Destination, lines: string[]): Spot {
  const draft = draftOf(edit, place, { atTopOnly: place.state === 'completed' });
  if (place.state !== 'inbox') draft.requireClosedFrontMatter();
  const { section, state } = place;
  const splice = section
    ? insertInSection(draft.lines, draft.frontMatter, lines, section)
    : (state === 'inbox' ? insertAtEnd : insertAtTop)(draft.lines, draft.frontMatter, lines);
  // Of several insertions in one edit, only the first drops the blank lines there.
  return {
    place,
    splice: draft.splice(splice.count > 0 && draft.removes(splice.start) ? { ...splice, count: 0 } : splice),
  };
}

/** The line after the action and its notes. */
export const endOf = (edit: Edit, { list, index }: Task): number => endOfNotes(draftOf(edit, list.place).lines, index);

/** Removes the action with its notes, and gives the notes. */
export function cut(edit: Edit, task: Task): string[] {
  const draft = draftOf(edit, task.list.place);
  const notes = notesBelow(draft.lines, task.index);
  draft.splice({ start: task.index, count: 1 + notes.length, lines: [] });
  return notes;
}

export function subTasksOf(edit: Edit, task: Task): Task[] {
  const { tasks } = task.list;
  const after = endOf(edit, task);
  let end = task.position + 1;
  while ((tasks[end]?.index ?? Infinity) < after) end++;
  return tasks.slice(task.position + 1, end);
}

export function refuseOpenSubTasks(edit: Edit, task: Task): void {
  const open = subTasksOf(edit, task).find(({ mark }) => mark === 'open');
  if (!open) return;
  throw new TarmacError(
    'blocked',
    `'${textOf(edit, task)}' has an open sub-task, '${textOf(edit, open)}'. Complete or remove that first.`,
  );
}

/** A box with nothing after it would no longer be an action. */
export function lineOf(box: string, wording: Wording): string {
  const body = wording.toString();
  if (isBlank(body)) throw new TarmacError('invalid_input', 'That would leave the action with no text');
  return box + body;
}

/** Changes the line where it stands. */
export function rewrite(edit: Edit, task: Task, wording: Wording, box = task.box): Spot {
  const { place } = task.list;
  const line = task.margin + lineOf(box, wording);
  return { place, splice: draftOf(edit, place).splice({ start: task.index, count: 1, lines: [line] }) };
}

/** Whether the action is in the list, and not under another state's heading. */
export const isIn = (task: Task, place: Destination): boolean =>
  task.list.place.path === place.path && task.state === (place.section ?? place.state);

/** Moves the action and its notes to the list, unless it is there already. */
export function moveTo(edit: Edit, task: Task, place: Destination, wording: Wording, box = task.box): Spot {
  if (isIn(task, place)) return rewrite(edit, task, wording, box);
  return put(edit, place, [lineOf(box, wording)].concat(cut(edit, task)));
}

/** The action as it will be listed once the edit has landed. Call this last. */
export function actionAt(edit: Edit, { place, splice }: Spot): Action {
  const draft = draftOf(edit, place);
  const index = draft.indexAfter(splice);
  const upToIt = draft.resultUpTo(index);
  // What is below a line bears on it only through an identical one, and a new line is near the top.
  const mayHaveTwin = draft.result.includes((splice.lines[0] ?? '').trim(), upToIt.length);
  const task = new List(place, { text: mayHaveTwin ? draft.result : upToIt }).open.find(
    (candidate) => candidate.index === index,
  );
  if (!task)
    throw new TarmacError(
      'conflict',
      `In ${place.path} the line would not be read as an action. Close the code fence above it.`,
    );
  return toAction(task, edit.isProject);
}
