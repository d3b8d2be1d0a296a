// Finding the line that an edit is about. The index says which file; the line itself comes from the file.
import { TarmacError } from '../../../shared/errors.ts';
import { idPrefixOf, List, type ListPlace, type Task } from '../catalog/list.ts';
import type { View } from '../catalog/view.ts';
import { listTemplate } from '../format/templates.ts';
import type { Edit } from '../store.ts';
import type { Draft, Opening } from '../write/draft.ts';

export const draftOf = ({ drafts, today }: Edit, { path, name, state }: ListPlace, opening?: Opening): Draft =>
  drafts.open(path, { template: state === 'next' ? undefined : listTemplate(name, today), isList: true, ...opening });

/** The list as this edit read it, which is what line numbers must agree with. */
export const reread = (edit: Edit, place: ListPlace): List => new List(place, { text: draftOf(edit, place).text });

function hasChanged(id: string, listing: string): never {
  throw new TarmacError(
    'line_changed',
    `The action has changed or is gone: no action has the id '${id}'. Get its current id from ${listing}.`,
  );
}

function withId({ lists }: View, id: string, mark: Task['mark']): Task | undefined {
  const places = [...lists.places(), lists.inbox, ...(mark === 'done' ? [lists.completed] : [])];
  const candidates = lists.read(places.filter((place) => id.startsWith(idPrefixOf(place))));
  return candidates.map((list) => list.withId(id)).find((task) => task?.mark === mark);
}

export const findOpen = (view: View, id: string): Task =>
  withId(view, id.trim(), 'open') ?? hasChanged(id, 'list_actions');

/** The same task in the file as this edit read it. */
export function inDraft(edit: Edit, task: Task): Task {
  const { place, text } = task.list;
  if (draftOf(edit, place).text === text) return task;
  return reread(edit, place).withId(task.id) ?? hasChanged(task.id, 'list_actions');
}

export const takeOpen = (edit: Edit, id: string): Task => inDraft(edit, findOpen(edit, id));

export const takeDone = (edit: Edit, id: string): Task =>
  inDraft(edit, withId(edit, id.trim(), 'done') ?? hasChanged(id, 'list_completed_actions'));
