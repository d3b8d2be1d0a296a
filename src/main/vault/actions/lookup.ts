// Finding the line that an edit is about. The index says which file; the line itself comes from the file.
import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf } from '../../../shared/operations/index.ts';
import { toContextName } from '../../../shared/vault/lists.ts';
import { nfc } from '../../../shared/vault/text.ts';
import { ActionList, getIdPrefix, type ListFile, type Task } from '../catalog/action-list.ts';
import type { VaultView } from '../catalog/view.ts';
import { listTemplate } from '../format/templates.ts';
import type { DraftOptions, FileDraft } from '../write/draft.ts';
import type { VaultEdit } from '../write/store.ts';

export const openListDraft = (
  { drafts, today }: VaultEdit,
  { path, name, state }: ListFile,
  options?: DraftOptions,
): FileDraft =>
  drafts.open(path, { template: state === 'next' ? undefined : listTemplate(name, today), isList: true, ...options });

/** The list as this edit read it, which is what line numbers must agree with. */
export const parseDraft = (edit: VaultEdit, file: ListFile): ActionList =>
  new ActionList(file, { text: openListDraft(edit, file).text });

function throwLineChanged(id: string, listing: string): never {
  throw new TarmacError(
    'line_changed',
    `The action has changed or is gone: no action has the id '${id}'. Get its current id from ${listing}.`,
  );
}

function findTask({ lists }: VaultView, id: string, mark: Task['mark']): Task | undefined {
  const files = [...lists.listFiles(), lists.inbox, ...(mark === 'done' ? [lists.completed] : [])];
  const candidates = lists.read(files.filter((file) => id.startsWith(getIdPrefix(file))));
  return candidates.map((list) => list.findById(id)).find((task) => task?.mark === mark);
}

export const requireOpenTask = (view: VaultView, id: string): Task =>
  findTask(view, id.trim(), 'open') ?? throwLineChanged(id, 'list_actions');

/** The same task in the file as this edit read it. */
export function locateInDraft(edit: VaultEdit, task: Task): Task {
  const { file, text } = task.list;
  if (openListDraft(edit, file).text === text) return task;
  return parseDraft(edit, file).findById(task.id) ?? throwLineChanged(task.id, 'list_actions');
}

export const openTaskForEdit = (edit: VaultEdit, id: string): Task => locateInDraft(edit, requireOpenTask(edit, id));

export const doneTaskForEdit = (edit: VaultEdit, id: string): Task =>
  locateInDraft(edit, findTask(edit, id.trim(), 'done') ?? throwLineChanged(id, 'list_completed_actions'));

export function requireList({ findList }: VaultView, context: string): ListFile {
  const list = findList(context);
  if (!list) throw new TarmacError('not_found', `Context file ${toContextName(context)}.md does not exist`);
  return list;
}

/** For `complete_action` as execution-system-mcp has it, which names an action by its line. */
export function findTaskByLine(edit: VaultEdit, request: InputOf<'complete_action'>): Task {
  const { file_path: filePath, line_number: number, expected_text: expected } = request;
  if (!filePath?.trim() || number === undefined)
    throw new TarmacError('invalid_input', 'Give either id, or file_path and line_number');
  if (!/^(@|contexts\/)/.test(filePath))
    throw new TarmacError('invalid_input', `Invalid file path '${filePath}'. Must start with '@' or 'contexts/'`);
  const file = edit.lists.findByPath(filePath);
  if (!file?.node.isFile) throw new TarmacError('not_found', `File ${filePath} does not exist`);
  const { open } = parseDraft(edit, file);
  const onLine = open.find(({ index }) => index === number - 1);

  if (expected !== undefined) {
    const wanted = nfc(expected).trim().split(/\s+/).join(' ');
    const matches = open.filter((task) => nfc(task.parts(edit.isProject).text) === wanted);
    const match = matches.length === 1 ? matches[0] : matches.find((task) => task === onLine);
    if (match) return match;
    const others = matches.length === 0 ? 'no open action there has' : `${matches.length} open actions there have`;
    throw new TarmacError('line_changed', `Line ${number} of ${filePath} is not '${wanted}', and ${others} that text`);
  }
  if (onLine) return onLine;
  const isInRange = number >= 1 && number <= openListDraft(edit, file).lines.length;
  throw new TarmacError(
    'invalid_input',
    isInRange ? `Line ${number} is not an incomplete action` : `Line number ${number} is out of range`,
  );
}
