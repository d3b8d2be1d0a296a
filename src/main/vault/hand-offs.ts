// The vault's side of handing an action to a workflow.
import { TarmacError } from '../../shared/errors.ts';
import { asBeforeHandOff, fileAsDone } from './actions/finish.ts';
import { findOpen, inDraft, takeOpen } from './actions/lookup.ts';
import { forgetOrigin, homeOf, rememberOrigin } from './actions/origins.ts';
import { listTagOf, moveTo, OPEN_BOX, put, subTasksOf, tagFor, wordingOf } from './actions/placing.ts';
import { openTasks } from './actions/queries.ts';
import { sectionOf, type Task, toAction } from './catalog/list.ts';
import type { View } from './catalog/view.ts';
import { requireFolder } from './config.ts';
import { Lines } from './format/lines.ts';
import { notesAsText, notesBelow } from './format/notes.ts';
import type { Edit, Store } from './store.ts';
import type { HandOffOrigin, HandOffSubject, HandOffs } from './types.ts';

function placesToSearch({ config, lists }: View) {
  // An unmounted drive leaves an empty folder, which must not pass for a vault whose lines are gone.
  requireFolder(config.dir);
  // A line copied by hand may share a `run:` word. The one that the hand-off moved comes first.
  return [lists.waiting, ...lists.places().filter((place) => place !== lists.waiting), lists.inbox];
}

/** A list that cannot be read stands in the way only if the line is in no other. */
function withRun(view: View, runId: string): Task | undefined {
  const lists = view.lists.read(placesToSearch(view));
  const found = openTasks(view, lists).find((task) => task.mayHold(runId) && task.parts(view.isProject).run === runId);
  if (!found) view.lists.requireLegible(lists);
  return found;
}

/** By the line as it is written, since a branch's name may read as a tag, and a person may have added to it. */
const withWords = (view: View, text: string): Task | undefined =>
  openTasks(view, view.lists.read(placesToSearch(view))).find(({ body }) => ` ${body} `.includes(` ${text} `));

const originOf = (view: View, task: Task): HandOffOrigin => ({
  list: task.list.place.filePath,
  contextTag: listTagOf(view, task),
  section: sectionOf(task),
});

function describe(view: View, id: string): HandOffSubject {
  requireFolder(view.config.dir);
  const task = findOpen(view, id);
  const { projects } = task.parts(view.isProject);
  const project = projects.map((filename) => view.projects.withFilename(filename)).find(Boolean);
  return {
    ...originOf(view, task),
    action: toAction(task, view.isProject),
    notes: notesAsText(notesBelow(new Lines(task.list.text), task.index)),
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

async function send(edit: Edit, id: string, runId: string): Promise<void> {
  const task = takeOpen(edit, id);
  const { run, rec, text } = task.parts(edit.isProject);
  if (run) throw new TarmacError('conflict', `'${text}' is already handed off, to run ${run}`);
  const origin = originOf(edit, task);
  if (rec) await rememberOrigin(edit, runId, origin);
  moveTo(
    edit,
    task,
    edit.lists.waiting,
    wordingOf(edit, task).swap('context', origin.contextTag, '@waiting').set('run', runId),
  );
}

function addFollowUp(edit: Edit, text: string, from: HandOffOrigin, project?: string): void {
  if (withWords(edit, text)) return;
  const place = homeOf(edit, from);
  const wording = wordingOf(edit, { body: `${edit.today} ${text}` })
    .retag('context', null, from.contextTag ?? tagFor(place))
    .retag('project', null, project ?? null);
  put(edit, place, [OPEN_BOX + wording.toString()]);
}

function completeFollowUp(edit: Edit, text: string): void {
  const found = withWords(edit, text);
  const task = found && inDraft(edit, found);
  if (task && subTasksOf(edit, task).every(({ mark }) => mark !== 'open'))
    fileAsDone(edit, [{ task, date: edit.today }]);
}

export function createHandOffs(store: Store): HandOffs {
  async function settle(runId: string, work: (edit: Edit, task: Task) => void): Promise<boolean> {
    let task: Task | undefined;
    await store.edit(
      (edit) => {
        task = withRun(edit, runId);
        if (task) work(edit, inDraft(edit, task));
      },
      // A line that was ticked in an editor needs its origin until it is swept.
      (edit) => task && forgetOrigin(edit, runId),
    );
    return task !== undefined;
  }

  return {
    describe: (id) => store.read((view) => describe(view, id)),
    send: (id, runId) => store.edit((edit) => send(edit, id, runId)),
    find: (runId) =>
      store.read((view) => {
        const task = withRun(view, runId);
        return task && toAction(task, view.isProject);
      }),
    giveBack: (runId, from) =>
      settle(runId, (edit, task) =>
        moveTo(edit, task, homeOf(edit, from), asBeforeHandOff(edit, task, from).remove('run')),
      ),
    complete: (runId, origin) => settle(runId, (edit, task) => fileAsDone(edit, [{ task, origin, date: edit.today }])),
    addFollowUp: (text, from, project) => store.edit((edit) => addFollowUp(edit, text, from, project)),
    completeFollowUp: (text) => store.edit((edit) => completeFollowUp(edit, text)),
  };
}
