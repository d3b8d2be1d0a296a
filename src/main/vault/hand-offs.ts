// The vault's side of handing an action to a workflow.
import { TarmacError } from '../../shared/errors.ts';
import type { Action } from '../../shared/vault/action.ts';
import { findBranchToReview, reviewActionText } from '../../shared/vault/action.ts';
import { ActionLine } from '../../shared/vault/line.ts';
import { findSection, tagForList } from '../../shared/vault/lists.ts';
import { moveToCompleted } from './actions/complete.ts';
import { editLists, type ListEditor } from './actions/list-editor.ts';
import { locateInDraft, openTaskForEdit, requireOpenTask } from './actions/lookup.ts';
import type { HandOffOrigin } from './actions/origins.ts';
import { deleteOrigin, findOriginList, findOwnListTag, restoreContextTag, saveOrigin } from './actions/origins.ts';
import { listOpenTasks } from './actions/queries.ts';
import { findOpenSubTask } from './actions/sub-tasks.ts';
import { type Task, toAction } from './catalog/action-list.ts';
import type { VaultView } from './catalog/view.ts';
import { assertFolderExists } from './config/config.ts';
import { Lines } from './format/lines.ts';
import { notesAsText, readNotes } from './format/notes.ts';
import type { VaultEdit, VaultStore } from './write/store.ts';

export interface HandOffSubject extends HandOffOrigin {
  action: Action;
  /** The indented lines below the action, without their common indentation. Empty if there are none. */
  notes: string;
  /** `repo` is as the front matter has it. */
  project: { title: string; filename: string; body: string; repo: string | null } | null;
}

/** Each step is safe to repeat after a crash, and none is on an undo stack. */
export interface HandOffs {
  readSubject(id: string): Promise<HandOffSubject>;
  /** Moves the action to `@waiting.md` with a `run:` word. Fails with `conflict` if it already has one. */
  moveToWaiting(id: string, runId: string): Promise<void>;
  findByRun(runId: string): Promise<Action | undefined>;
  /** Back to where it came from, or else to the inbox. Returns false if no open line names the run. */
  returnToList(runId: string, from?: HandOffOrigin): Promise<boolean>;
  /** Returns false if no open line names the run. Fails with `blocked` if it has an open sub-task. */
  complete(runId: string, from: HandOffOrigin): Promise<boolean>;
  /** Adds the action to review a branch to the list that another came from, unless an open one is for that branch. */
  addReviewAction(branch: string, from: HandOffOrigin, projectFilename?: string): Promise<void>;
  /** Completes the open action to review a branch, if there is one and it has no open sub-task. */
  completeReviewAction(branch: string): Promise<void>;
}

function listsToSearch({ config, lists }: VaultView) {
  // An unmounted drive leaves an empty folder, which must not pass for a vault whose lines are gone.
  assertFolderExists(config.dir);
  // A line copied by hand may share a `run:` word. The one that the hand-off moved comes first.
  return [lists.waiting, ...lists.listFiles().filter((file) => file !== lists.waiting), lists.inbox];
}

/** A list that cannot be read stands in the way only if the line is in no other. */
function findByRun(view: VaultView, runId: string): Task | undefined {
  const lists = view.lists.read(listsToSearch(view));
  const found = listOpenTasks(view, lists).find(
    (task) => task.mayContain(runId) && task.parts(view.isProject).run === runId,
  );
  if (!found) view.lists.assertReadable(lists);
  return found;
}

const findReviewAction = (view: VaultView, branch: string): Task | undefined =>
  listOpenTasks(view, view.lists.read(listsToSearch(view))).find(({ line }) => findBranchToReview(line) === branch);

const getOrigin = (view: VaultView, task: Task): HandOffOrigin => ({
  list: task.list.file.filePath,
  contextTag: findOwnListTag(view, task),
  section: findSection(task.list.file, task.state),
});

function readSubject(view: VaultView, id: string): HandOffSubject {
  assertFolderExists(view.config.dir);
  const task = requireOpenTask(view, id);
  const { projects } = task.parts(view.isProject);
  const project = projects.map((filename) => view.projects.findByFilename(filename)).find(Boolean);
  return {
    ...getOrigin(view, task),
    action: toAction(task, view),
    notes: notesAsText(readNotes(new Lines(task.list.text), task.index)),
    project: project
      ? {
          title: project.title,
          filename: project.filename,
          body: project.frontMatter.body,
          repo: project.field('repo'),
        }
      : null,
  };
}

async function moveToWaiting(edit: VaultEdit, id: string, runId: string): Promise<void> {
  const task = openTaskForEdit(edit, id);
  const { run, rec, text } = task.parts(edit.isProject);
  if (run) throw new TarmacError('conflict', `'${text}' is already handed off, to run ${run}`);
  const origin = getOrigin(edit, task);
  if (rec) await saveOrigin(edit, runId, origin);
  const line = new ActionLine(task.body, edit).replaceTag('context', origin.contextTag, '@waiting').set('run', runId);
  editLists(edit, (editor) => editor.move(task, edit.lists.waiting, line));
}

function addReviewAction(edit: VaultEdit, branch: string, from: HandOffOrigin, project?: string): void {
  if (findReviewAction(edit, branch)) return;
  const list = findOriginList(edit, from);
  const line = new ActionLine(`${edit.today} ${reviewActionText(branch)}`, edit)
    .retag('context', null, from.contextTag ?? tagForList(list))
    .retag('project', null, project ?? null);
  editLists(edit, (editor) => editor.add(list, line));
}

function completeReviewAction(edit: VaultEdit, branch: string): void {
  const found = findReviewAction(edit, branch);
  const task = found && locateInDraft(edit, found);
  if (task && !findOpenSubTask(edit, task))
    editLists(edit, (editor) => moveToCompleted(editor, { task, date: edit.today }));
}

export function createHandOffs(store: VaultStore): HandOffs {
  /** Resolves to whether an open line names the run. */
  async function editRunAction(runId: string, work: (editor: ListEditor, task: Task) => void): Promise<boolean> {
    let task: Task | undefined;
    await store.edit(
      (edit) => {
        task = findByRun(edit, runId);
        editLists(edit, (editor) => task && work(editor, locateInDraft(edit, task)));
      },
      // A line that was ticked in an editor needs its origin until it is swept.
      (edit) => task && deleteOrigin(edit, runId),
    );
    return task !== undefined;
  }

  return {
    readSubject: (id) => store.read((view) => readSubject(view, id)),
    moveToWaiting: (id, runId) => store.edit((edit) => moveToWaiting(edit, id, runId)),
    findByRun: (runId) =>
      store.read((view) => {
        const task = findByRun(view, runId);
        return task && toAction(task, view);
      }),
    returnToList: (runId, from) =>
      editRunAction(runId, (editor, task) =>
        editor.move(task, findOriginList(editor.edit, from), restoreContextTag(editor.edit, task, from).remove('run')),
      ),
    complete: (runId, origin) =>
      editRunAction(runId, (editor, task) => moveToCompleted(editor, { task, origin, date: editor.edit.today })),
    addReviewAction: (branch, from, project) => store.edit((edit) => addReviewAction(edit, branch, from, project)),
    completeReviewAction: (branch) => store.edit((edit) => completeReviewAction(edit, branch)),
  };
}
