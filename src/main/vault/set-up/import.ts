import fs from 'node:fs';
import path from 'node:path';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { writeAtomically } from '../../platform/atomic-file.ts';
import { digest } from '../../platform/digest.ts';
import { unlessMissing } from '../../platform/files.ts';
import { OPEN_BOX, put, textOf, wordingOf } from '../actions/placing.ts';
import { ACTIONS_FOLDER } from '../catalog/lists.ts';
import { splitLines } from '../format/lines.ts';
import { groupBy, nfc } from '../format/text.ts';
import type { Edit, Store } from '../store.ts';
import { type ForeignTask, readForeignTasks } from './foreign-tasks.ts';
import { givenPath } from './given-path.ts';

/** Remembers what was imported, so that a task since reworded or deleted does not come back. */
const ledgerOf = ({ stateFolder }: Edit) => path.join(stateFolder, 'imported');
const readLedger = (edit: Edit) => splitLines(unlessMissing(() => fs.readFileSync(ledgerOf(edit), 'utf8')) ?? '');

/** Tags and dates are left out, since clarifying a task changes them. */
const keyOf = (text: string) => digest(nfc(text));

/** Counts, so that two tasks with the same words are two tasks. */
function counter(keys: string[]): (key: string) => boolean {
  const left = groupBy(keys, (key) => key);
  return (key) => left.get(key)?.pop() !== undefined;
}

function keysInVault(edit: Edit): string[] {
  const { lists } = edit;
  const tasks = lists.readWhole([...lists.places(), lists.inbox, lists.completed]).flatMap((list) => list.tasks);
  // A finished "Pay the rent" says nothing about the one in a todo.txt, unless it links to the same note.
  return tasks
    .filter(({ mark, line }) => mark === 'open' || line.includes('[['))
    .map((task) => keyOf(textOf(edit, task)));
}

function compare(edit: Edit, tasks: ForeignTask[]) {
  const [inVault, inLedger] = [counter(keysInVault(edit)), counter(readLedger(edit))];
  return tasks.map(({ body, source }) => {
    const wording = wordingOf(edit, { body });
    const { text, date } = wording.parts;
    const key = keyOf(text);
    const [isThere, wasImported] = [inVault(key), inLedger(key)];
    const line = OPEN_BOX + wording.set('date', date ?? edit.today).toString();
    return { text: body, source, known: isThere || wasImported, wasImported, key, line };
  });
}

export async function importFrom(store: Store, given: string, confirm: boolean): Promise<OutputOf<'import_tasks'>> {
  const from = givenPath(store.options.home, given);
  const { tasks, skipped } = await store.read(({ config }) =>
    readForeignTasks(from, path.join(config.dir, ACTIONS_FOLDER)),
  );
  let unrecorded: string[] = [];
  return store.edit(
    (edit) => {
      const compared = compare(edit, tasks);
      const lines = confirm ? compared.filter(({ known }) => !known).map(({ line }) => line) : [];
      if (lines.length > 0) put(edit, edit.lists.inbox, lines);
      unrecorded = confirm ? compared.filter(({ wasImported }) => !wasImported).map(({ key }) => key) : [];
      return {
        tasks: compared.map(({ text, source, known }) => ({ text, source, known })),
        added: lines.length,
        skipped,
      };
    },
    (edit) => {
      if (unrecorded.length > 0) writeAtomically(ledgerOf(edit), readLedger(edit).concat(unrecorded).join('\n'));
    },
  );
}
