import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { writeAtomically } from '../../platform/files/atomic-file.ts';
import { digest } from '../../platform/files/digest.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import { OPEN_BOX, put, wordingOf } from '../actions/placing.ts';
import { splitLines } from '../format/lines.ts';
import { nfc } from '../format/text.ts';
import type { Parts } from '../format/words.ts';
import type { Edit, Store } from '../store.ts';
import { type ForeignTask, readForeignTasks } from './foreign-tasks.ts';
import { givenPath } from './given-path.ts';

/** Remembers what was imported, so that a task since reworded or deleted does not come back. */
const ledgerOf = ({ stateFolder }: Edit) => path.join(stateFolder, 'imported');
const readLedger = (edit: Edit) => splitLines(ignoreMissing(() => fs.readFileSync(ledgerOf(edit), 'utf8')) ?? '');

/** What tells two tasks with the same text apart, such as this month's rent from last month's. */
const detailsOf = ({ date, due, defer, contexts, projects }: Parts) =>
  [
    date,
    due && `due:${due}`,
    defer && `defer:${defer}`,
    contexts.toSorted().join(' '),
    projects
      .toSorted()
      .map((tag) => `+${tag}`)
      .join(' '),
  ].filter(Boolean);

const keyOf = (parts: Parts, details = detailsOf(parts)) => digest(nfc([parts.text, ...details].join('\n')));

const subsetsOf = <Item>(items: Item[]) =>
  items.reduce<Item[][]>((subsets, item) => subsets.flatMap((subset) => [subset, [...subset, item]]), [[]]);

/** Counts, so that two tasks with the same words are two tasks. */
function counter(keys: string[]): (key: string) => boolean {
  const left = groupBy(keys, (key) => key);
  return (key) => left.get(key)?.pop() !== undefined;
}

/** Clarifying a task adds details, so an action stands for any task with its text and some of its details. */
function keysInVault(edit: Edit, texts: Set<string>): string[] {
  const { lists } = edit;
  const tasks = lists.readWhole([...lists.places(), lists.inbox, lists.completed]).flatMap((list) => list.tasks);
  // A finished "Pay the rent" says nothing about the one in a todo.txt, unless it links to the same note.
  return tasks
    .filter(({ mark, line }) => mark === 'open' || line.includes('[['))
    .map((task) => task.parts(edit.isProject))
    .filter(({ text }) => texts.has(nfc(text)))
    .flatMap((parts) => subsetsOf(detailsOf(parts)).map((details) => keyOf(parts, details)));
}

function compare(edit: Edit, tasks: ForeignTask[]) {
  const read = tasks.map((task) => ({ ...task, wording: wordingOf(edit, task) }));
  const texts = new Set(read.map(({ wording }) => nfc(wording.parts.text)));
  const [inVault, inLedger] = [counter(keysInVault(edit, texts)), counter(readLedger(edit))];
  return read.map(({ body, source, wording }) => {
    const { parts } = wording;
    const key = keyOf(parts);
    const [isThere, wasImported] = [inVault(key), inLedger(key)];
    const line = OPEN_BOX + wording.set('date', parts.date ?? edit.today).toString();
    return { text: body, source, known: isThere || wasImported, wasImported, key, line };
  });
}

export async function importFrom(store: Store, given: string, confirm: boolean): Promise<OutputOf<'import_tasks'>> {
  const from = givenPath(store.options.home, given);
  const { tasks, skipped } = await store.read(({ config }) => readForeignTasks(from, config.dir));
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
    async (edit) => {
      if (unrecorded.length > 0) await writeAtomically(ledgerOf(edit), readLedger(edit).concat(unrecorded).join('\n'));
    },
  );
}
