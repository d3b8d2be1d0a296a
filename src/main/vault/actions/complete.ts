// Files actions in `completed.md`, and starts the successors of those that repeat.
import { pluralize } from '../../../shared/format-text.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { ActionLine } from '../../../shared/vault/line.ts';
import { isHandedOff, toSuccessorLine } from '../../../shared/vault/line-edits.ts';
import { findSection } from '../../../shared/vault/lists.ts';
import type { StepInput } from '../../../shared/vault/step-inputs.ts';
import type { ActionList, Task } from '../catalog/action-list.ts';
import { PROBLEM_TEXT } from '../catalog/file-content.ts';
import { compareText } from '../format/sort.ts';
import type { VaultEdit } from '../write/store.ts';
import type { ListEditor } from './list-editor.ts';
import { openTaskForEdit, parseDraft } from './lookup.ts';
import type { HandOffOrigin } from './origins.ts';
import { findOriginList, readOrigin, restoreContextTag } from './origins.ts';
import { assertNoOpenSubTask, findEndOfTask, findOpenSubTask, listSubTasks } from './sub-tasks.ts';

interface Completion {
  task: Task;
  date: string;
  /** For an action that its run completes, which gets its old context tag back. */
  origin?: HandOffOrigin;
}

/** The day on which a ticked line says it was done. */
export const findDoneDate = ({ isProject }: Pick<VaultEdit, 'isProject'>, task: Task): string | null =>
  task.completionDate ?? (task.mayContain('✅') ? task.parts(isProject).done : null);

function addSuccessor(editor: ListEditor, { task, date, origin: knownOrigin }: Completion): void {
  const { edit } = editor;
  const { file } = task.list;
  const { rec, run } = task.parts(edit.isProject);
  if (!rec) return;
  const isWithRun = isHandedOff(run, file);
  const origin = knownOrigin ?? (run && isWithRun ? readOrigin(edit, run) : undefined);
  const returns = isWithRun || origin !== undefined;
  const line = returns ? restoreContextTag(edit, task, origin) : new ActionLine(task.body, edit);
  const successor = toSuccessorLine(line, date, edit.today);
  const destination = returns ? findOriginList(edit, origin) : { ...file, section: findSection(file, task.state) };
  if (successor) editor.add(destination, successor);
}

export function moveToCompleted(editor: ListEditor, completion: Completion): void {
  const { edit } = editor;
  const { task, date, origin } = completion;
  const notes = editor.cut(task);
  assertNoOpenSubTask(edit, task);
  const body = origin ? restoreContextTag(edit, task, origin).toString() : task.body;
  editor.insert(edit.lists.completed, [`- [x] ${date} ${body}`].concat(notes));

  addSuccessor(editor, completion);
  // A ticked sub-task leaves as a note, and this is the last chance to start its successor.
  for (const subTask of listSubTasks(edit, task))
    if (subTask.mark === 'done') addSuccessor(editor, { task: subTask, date: findDoneDate(edit, subTask) ?? date });
}

export function completeAction(
  editor: ListEditor,
  { id, completion_date }: StepInput<'complete'>,
): { file_path: string } {
  const { edit } = editor;
  const task = openTaskForEdit(edit, id);
  moveToCompleted(editor, { task, date: completion_date ?? edit.today });
  edit.description = `Complete '${task.parts(edit.isProject).text}'`;
  return { file_path: task.list.file.filePath };
}

/** The ticked lines that can leave. One with an open sub-task stays, since that would pass to the action above. */
function findTicked(edit: VaultEdit, list: ActionList): Task[] {
  const ticked: Task[] = [];
  let takenUpTo = 0;
  for (const task of list.tasks) {
    if (task.mark !== 'done' || task.index < takenUpTo || findOpenSubTask(edit, task)) continue;
    ticked.push(task);
    takenUpTo = findEndOfTask(edit, task);
  }
  return ticked;
}

export function sweepCompleted(editor: ListEditor): OutputOf<'sweep_completed'> {
  const { edit } = editor;
  const { lists, today } = edit;
  const withTicks = lists
    .read([...lists.listFiles(), lists.inbox])
    .filter(({ tasks }) => tasks.some(({ mark }) => mark === 'done'));
  const skipped = withTicks.flatMap(({ file, problem }) =>
    problem ? { file: file.path, reason: `it ${PROBLEM_TEXT[problem]}` } : [],
  );
  const completions = withTicks
    .filter(({ problem }) => !problem)
    .flatMap(({ file }) => findTicked(edit, parseDraft(edit, file)))
    .map((task) => ({ task, date: findDoneDate(edit, task) ?? today }))
    .sort((a, b) => compareText(b.date, a.date));
  for (const completion of completions) moveToCompleted(editor, completion);
  edit.description = `Sweep ${pluralize(completions.length, 'ticked action')}`;
  return { moved: completions.length, ...(skipped.length > 0 && { skipped }) };
}
