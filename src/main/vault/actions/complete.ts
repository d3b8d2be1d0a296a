import { TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import type { List, Task } from '../catalog/list.ts';
import { PROBLEM_TEXT } from '../catalog/source.ts';
import { ascending, nfc } from '../format/text.ts';
import type { Edit } from '../store.ts';
import { doneDateOf, fileAsDone } from './finish.ts';
import { draftOf, reread, takeOpen } from './lookup.ts';
import { endOf, subTasksOf, textOf } from './placing.ts';

type Request = InputOf<'complete_action'>;

const comparable = (text: string) => nfc(text).trim().split(/\s+/).join(' ');

function takeByLine(edit: Edit, { file_path: file, line_number: number, expected_text: expected }: Request): Task {
  if (!file?.trim() || number === undefined)
    throw new TarmacError('invalid_input', 'Give either id, or file_path and line_number');
  if (!/^(@|contexts\/)/.test(file)) {
    throw new TarmacError('invalid_input', `Invalid file path '${file}'. Must start with '@' or 'contexts/'`);
  }
  const place = edit.lists.at(file);
  if (!place?.node.isFile) throw new TarmacError('not_found', `File ${file} does not exist`);
  const { open } = reread(edit, place);
  const onLine = open.find(({ index }) => index === number - 1);

  if (expected !== undefined) {
    const wanted = comparable(expected);
    const matches = open.filter((task) => nfc(textOf(edit, task)) === wanted);
    const match = matches.length === 1 ? matches[0] : matches.find((task) => task === onLine);
    if (match) return match;
    const others = matches.length === 0 ? 'no open action there has' : `${matches.length} open actions there have`;
    throw new TarmacError('line_changed', `Line ${number} of ${file} is not '${wanted}', and ${others} that text`);
  }
  if (onLine) return onLine;
  const isInRange = number >= 1 && number <= draftOf(edit, place).lines.length;
  throw new TarmacError(
    'invalid_input',
    isInRange ? `Line ${number} is not an incomplete action` : `Line number ${number} is out of range`,
  );
}

export function completeOne(edit: Edit, request: Request): { file_path: string } {
  const task = request.id?.trim() ? takeOpen(edit, request.id) : takeByLine(edit, request);
  fileAsDone(edit, [{ task, date: request.completion_date ?? edit.today }]);
  edit.description = `Complete '${textOf(edit, task)}'`;
  return { file_path: task.list.place.filePath };
}

/** The ticked lines that can leave. One with an open sub-task stays, since that would pass to the action above. */
function tickedIn(edit: Edit, list: List): Task[] {
  const ticked: Task[] = [];
  let takenUpTo = 0;
  for (const task of list.tasks) {
    if (task.mark !== 'done' || task.index < takenUpTo) continue;
    if (subTasksOf(edit, task).some(({ mark }) => mark === 'open')) continue;
    ticked.push(task);
    takenUpTo = endOf(edit, task);
  }
  return ticked;
}

export function sweep(edit: Edit): OutputOf<'sweep_completed'> {
  const { lists, today } = edit;
  const withTicks = lists
    .read([...lists.places(), lists.inbox])
    .filter(({ tasks }) => tasks.some(({ mark }) => mark === 'done'));
  const skipped = withTicks.flatMap(({ place, problem }) =>
    problem ? { file: place.path, reason: `it ${PROBLEM_TEXT[problem]}` } : [],
  );
  const finished = withTicks
    .filter(({ problem }) => !problem)
    .flatMap(({ place }) => tickedIn(edit, reread(edit, place)))
    .map((task) => ({ task, date: doneDateOf(edit, task) ?? today }))
    .sort((a, b) => ascending(b.date, a.date));
  fileAsDone(edit, finished);
  edit.description = `Sweep ${pluralize(finished.length, 'ticked action')}`;
  return { moved: finished.length, ...(skipped.length > 0 && { skipped }) };
}
