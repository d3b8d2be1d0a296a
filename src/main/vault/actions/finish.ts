// Filing actions in `completed.md`, and starting the successors of those that recur.

import { groupBy } from '../../../shared/collections.ts';
import { sectionOf, type Task } from '../catalog/list.ts';
import { nextDates } from '../format/recurrence.ts';
import type { Edit } from '../store.ts';
import type { HandOffOrigin } from '../types.ts';
import { homeOf, recallOrigin } from './origins.ts';
import {
  cut,
  type Destination,
  listTagOf,
  OPEN_BOX,
  put,
  refuseOpenSubTasks,
  subTasksOf,
  wordingOf,
} from './placing.ts';

export interface Finished {
  task: Task;
  date: string;
  /** For an action that its run completes, which gets its old context tag back. */
  origin?: HandOffOrigin;
}

/** The day on which a ticked line says it was done. */
export const doneDateOf = ({ isProject }: Pick<Edit, 'isProject'>, task: Task): string | null =>
  task.completionDate ?? (task.mayHold('✅') ? task.parts(isProject).done : null);

/** The line with the context tag that it had before it was handed off. */
export function asBeforeHandOff(edit: Edit, task: Task, origin?: HandOffOrigin) {
  const tag = listTagOf(edit, task);
  // With no record of the old tag, only the one that the hand-off wrote is taken away.
  const oldTag = origin ? origin.contextTag : tag === '@waiting' ? null : tag;
  return wordingOf(edit, task).swap('context', tag, oldTag);
}

function successorOf(edit: Edit, { task, date, origin }: Finished): { place: Destination; line: string }[] {
  const parts = task.parts(edit.isProject);
  const dates = nextDates(parts, date);
  if (!dates) return [];
  const isAway = parts.run !== null && task.list.place.state === 'waiting';
  const from = origin ?? (parts.run && isAway ? recallOrigin(edit, parts.run) : undefined);
  const returns = isAway || from !== undefined;
  const wording = returns ? asBeforeHandOff(edit, task, from) : wordingOf(edit, task);
  wording.remove('run').remove('done').set('date', edit.today).set('due', dates.due).set('defer', dates.defer);
  const place = returns ? homeOf(edit, from) : { ...task.list.place, section: sectionOf(task) };
  return [{ place, line: OPEN_BOX + wording.toString() }];
}

/** They land in the order given. None may be among another's notes. */
export function fileAsDone(edit: Edit, finished: readonly Finished[]): void {
  if (finished.length === 0) return;
  const lines = finished.flatMap(({ task, date, origin }) => {
    refuseOpenSubTasks(edit, task);
    const body = origin ? asBeforeHandOff(edit, task, origin).toString() : task.body;
    return [`- [x] ${date} ${body}`].concat(cut(edit, task));
  });
  put(edit, edit.lists.completed, lines);

  // A ticked sub-task leaves as a note, and this is the last chance to start its recurrence.
  const withSubTasks = finished.flatMap((parent) => {
    const ticked = subTasksOf(edit, parent.task).filter(({ mark }) => mark === 'done');
    return [parent].concat(ticked.map((task) => ({ task, date: doneDateOf(edit, task) ?? parent.date })));
  });
  const successors = withSubTasks.flatMap((one) => successorOf(edit, one));
  for (const group of groupBy(successors, ({ place }) => `${place.section}:${place.path}`).values()) {
    const successorLines = group.map(({ line }) => line);
    put(edit, group[0].place, successorLines);
  }
}
