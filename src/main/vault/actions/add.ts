import { readTypedDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { ListPlace } from '../catalog/list.ts';
import type { Wording } from '../format/wording.ts';
import type { Edit } from '../store.ts';
import { draftOf } from './lookup.ts';
import { actionText, listNamed, projectTag } from './names.ts';
import { OPEN_BOX, put, type Spot, tagFor, wordingOf } from './placing.ts';

interface NewAction {
  text: string;
  project?: string;
  due?: string;
  defer?: string;
  action_date?: string;
}

function insert(edit: Edit, place: ListPlace, wording: Wording): Spot {
  edit.description = `Add '${wording.parts.text}' to ${place.filePath}`;
  return put(edit, place, [OPEN_BOX + wording.toString()]);
}

export function addTo(edit: Edit, context: string, { text, project, due, defer, action_date }: NewAction): Spot {
  const filename = project?.trim() ? projectTag(edit, project) : null;
  const place = listNamed(edit, context);
  const wording = wordingOf(edit, { body: `${action_date ?? edit.today} ${actionText(text)}` });
  wording.retag('context', null, tagFor(place)).retag('project', null, filename).set('due', due).set('defer', defer);
  return insert(edit, place, wording);
}

function takesActions(edit: Edit, place: ListPlace): boolean {
  try {
    const draft = draftOf(edit, place);
    draft.requireWritable();
    draft.requireClosedFrontMatter();
    return true;
  } catch (error) {
    if (error instanceof TarmacError) return false;
    throw error;
  }
}

export function captureText(edit: Edit, typed: string): Spot {
  const text = actionText(typed).replace(/(?<!\S)(due|defer):(\S+)/gi, (word, key: string, value: string) => {
    const day = readTypedDay(value, edit.today);
    return day ? `${key.toLowerCase()}:${day}` : word;
  });
  const wording = wordingOf(edit, { body: `${edit.today} ${text}` });
  for (const tag of new Set(wording.parts.contexts)) {
    const place = edit.lists.named(tag);
    // A capture is never refused, so a list that cannot be edited sends it to the inbox.
    if (place && takesActions(edit, place)) return insert(edit, place, wording.swap('context', tag, place.context));
  }
  // The inbox is the last resort, so it is opened in the way that a stray byte does not stop.
  draftOf(edit, edit.lists.inbox, { keepsBytes: true });
  return insert(edit, edit.lists.inbox, wording);
}
