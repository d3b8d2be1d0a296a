import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../../shared/collections.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { OPEN_BOX } from '../../../shared/vault/checkbox.ts';
import type { LineParts } from '../../../shared/vault/line.ts';
import { ActionLine, partsFromWords } from '../../../shared/vault/line.ts';
import { nfc } from '../../../shared/vault/text.ts';
import type { WordKind } from '../../../shared/vault/words.ts';
import { readWords } from '../../../shared/vault/words.ts';
import { writeAtomically } from '../../platform/files/atomic-file.ts';
import { digest } from '../../platform/files/digest.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import { editLists } from '../actions/list-editor.ts';
import { splitFileLines } from '../format/lines.ts';
import type { VaultEdit, VaultStore } from '../write/store.ts';
import { type ForeignTask, readForeignTasks } from './foreign-tasks.ts';
import { resolveUserPath } from './user-path.ts';

/** Remembers what was imported, so that a task since reworded or deleted does not come back. */
const ledgerFile = ({ stateFolder }: VaultEdit) => path.join(stateFolder, 'imported');
const readLedger = (edit: VaultEdit) =>
  splitFileLines(ignoreMissing(() => fs.readFileSync(ledgerFile(edit), 'utf8')) ?? '');

/** What tells two tasks with the same text apart, such as this month's rent from last month's. */
const listDetails = ({ date, due, defer, contexts, projects }: LineParts) =>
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

const taskKey = (parts: LineParts, details = listDetails(parts)) => digest(nfc([parts.text, ...details].join('\n')));

/** The ledger's keys are stored, so a word of any other kind counts as text in them, whatever it has come to mean. */
const LEDGER_KINDS: WordKind[] = ['date', 'context', 'project', 'due', 'defer', 'rec', 'run', 'done'];

const readForLedger = (body: string, { isProject }: VaultEdit): LineParts =>
  partsFromWords(
    readWords(body, isProject).words.map((word) =>
      word.kind === 'text' || LEDGER_KINDS.includes(word.kind) ? word : { ...word, kind: 'text', value: word.source },
    ),
  );

const listSubsets = <Item>(items: Item[]) =>
  items.reduce<Item[][]>((subsets, item) => subsets.flatMap((subset) => [subset, [...subset, item]]), [[]]);

/** Counts, so that two tasks with the same words are two tasks. */
function createKeyCounter(keys: string[]): (key: string) => boolean {
  const left = groupBy(keys, (key) => key);
  return (key) => left.get(key)?.pop() !== undefined;
}

/** Clarifying a task adds details, so an action stands for any task with its text and some of its details. */
function keysInVault(edit: VaultEdit, texts: Set<string>): string[] {
  const { lists } = edit;
  const tasks = lists.readOrFail([...lists.listFiles(), lists.inbox, lists.completed]).flatMap((list) => list.tasks);
  // A finished "Pay the rent" says nothing about the one in a todo.txt, unless it links to the same note.
  return tasks
    .filter(({ mark, line }) => mark === 'open' || line.includes('[['))
    .map((task) => task.parts(edit.isProject))
    .filter(({ text }) => texts.has(nfc(text)))
    .flatMap((parts) => listSubsets(listDetails(parts)).map((details) => taskKey(parts, details)));
}

function compareWithVault(edit: VaultEdit, tasks: ForeignTask[]) {
  const read = tasks.map((task) => ({ ...task, line: new ActionLine(task.body, edit) }));
  const texts = new Set(read.map(({ line }) => nfc(line.parts.text)));
  const [inVault, inLedger] = [createKeyCounter(keysInVault(edit, texts)), createKeyCounter(readLedger(edit))];
  return read.map(({ body, source, line }) => {
    const { parts } = line;
    const key = taskKey(readForLedger(body, edit));
    const [isThere, wasImported] = [inVault(taskKey(parts)), inLedger(key)];
    const inboxLine = OPEN_BOX + line.set('date', parts.date ?? edit.today).toString();
    return { text: body, source, known: isThere || wasImported, wasImported, key, inboxLine };
  });
}

export async function importTasks(
  store: VaultStore,
  given: string,
  confirm: boolean,
): Promise<OutputOf<'import_tasks'>> {
  const from = resolveUserPath(store.options.home, given);
  const { tasks, skipped } = await store.read(({ config }) => readForeignTasks(from, config.dir));
  let unrecorded: string[] = [];
  return store.edit(
    (edit) => {
      const compared = compareWithVault(edit, tasks);
      const lines = confirm ? compared.filter(({ known }) => !known).map(({ inboxLine }) => inboxLine) : [];
      editLists(edit, (editor) => lines.map((line) => editor.insert(edit.lists.inbox, [line])));
      unrecorded = confirm ? compared.filter(({ wasImported }) => !wasImported).map(({ key }) => key) : [];
      return {
        tasks: compared.map(({ text, source, known }) => ({ text, source, known })),
        added: lines.length,
        skipped,
      };
    },
    async (edit) => {
      if (unrecorded.length > 0)
        await writeAtomically(ledgerFile(edit), readLedger(edit).concat(unrecorded).join('\n'));
    },
  );
}
