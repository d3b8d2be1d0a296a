// Adding a batch of actions that may have been added before.
import { TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { PROJECT_FOLDERS } from '../../../shared/vault/project.ts';
import { nfc } from '../format/text.ts';
import { readWords } from '../format/words.ts';
import type { Edit } from '../store.ts';
import type { ActionBatch } from '../types.ts';
import { actionText, asFilename, listNamed, projectTag } from './names.ts';
import { OPEN_BOX, put, tagFor, wordingOf } from './placing.ts';
import { isTagged } from './queries.ts';

/** A word such as `@types/node` would be read as a tag, so it becomes code. */
function asPlainText({ isProject }: Edit, text: string): string {
  // The placeholder keeps a leading date from being taken for the line's own.
  const words = readWords(`x ${actionText(text)}`, isProject).words.slice(1);
  // An emoji date counts even inside a word, so it is parted from its day.
  const quoted = (source: string) => `\`${source.replace(/^(\p{Emoji_Presentation}|🗓)\uFE0F?\s*/u, '$1: ')}\``;
  return words.map(({ kind, source }) => (kind === 'text' ? source : quoted(source))).join(' ');
}

export function addMissing(edit: Edit, { context, project: title, actions: wanted }: ActionBatch) {
  const { lists, projects } = edit;
  const project = projects.find(title, PROJECT_FOLDERS) ?? projects.withFilename(asFilename(title));
  if (!project) throw new TarmacError('not_found', `Project '${title}' not found`);
  const filename = projectTag(edit, project.filename);
  const place = listNamed(edit, context);

  const tasks = lists.readWhole([...lists.places(), lists.inbox, lists.completed]).flatMap((list) => list.tasks);
  const known = new Set(tasks.filter(isTagged(edit, filename)).flatMap(({ line }) => nfc(line).split(/\s+/)));
  const lines = wanted.flatMap(({ text, mark }) => {
    if (known.has(nfc(mark))) return [];
    known.add(nfc(mark));
    const wording = wordingOf(edit, { body: `${edit.today} ${asPlainText(edit, text)} ${mark}` });
    return OPEN_BOX + wording.retag('context', null, tagFor(place)).retag('project', null, filename).toString();
  });
  if (lines.length > 0) put(edit, place, lines);
  edit.description = `Add ${pluralize(lines.length, 'action')} to ${place.filePath}`;
  return { added: lines.length, existing: wanted.length - lines.length };
}
