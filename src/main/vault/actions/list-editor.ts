// Takes actions out of lists and puts them in, notes and all.
import { groupBy } from '../../../shared/collections.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { Action } from '../../../shared/vault/action.ts';
import { OPEN_BOX } from '../../../shared/vault/checkbox.ts';
import type { ActionLine } from '../../../shared/vault/line.ts';
import type { Destination } from '../../../shared/vault/line-edits.ts';
import { isInDestination } from '../../../shared/vault/line-edits.ts';
import type { ListFile } from '../catalog/action-list.ts';
import { ActionList, type Task, toAction } from '../catalog/action-list.ts';
import { insertAtEnd, insertAtTop, insertInSection } from '../format/insertion.ts';
import type { Splice } from '../format/lines.ts';
import { isBlank } from '../format/lines.ts';
import { readNotes } from '../format/notes.ts';
import type { VaultEdit } from '../write/store.ts';
import { openListDraft } from './lookup.ts';

/** A line that an edit writes. */
export interface WrittenLine {
  list: ListFile;
  /** The action as it will be listed once the edit has landed. Call this last. */
  readBack(): Action;
}

interface Insertion {
  destination: Destination<ListFile>;
  lines: string[];
  /** Set by `flush`: the splice that has its lines, and how many others come before them there. */
  placed?: { splice: Splice; offset: number };
}

/** A box with nothing after it would no longer be an action. */
function joinLine(box: string, line: ActionLine): string {
  const body = line.toString();
  if (isBlank(body)) throw new TarmacError('invalid_input', 'That would leave the action with no text');
  return box + body;
}

/** The changes that one edit makes to the lists. */
export class ListEditor {
  /** Held back, since a list takes its new lines in one piece. */
  readonly #pending: Insertion[] = [];
  /** The lines that are changed or taken out, by index and file. */
  readonly #claimed = new Set<string>();

  constructor(readonly edit: VaultEdit) {}

  /** The first of `lines` is an action, and the rest are its notes. */
  insert(destination: Destination<ListFile>, lines: string[]): WrittenLine {
    const insertion: Insertion = { destination, lines };
    this.#pending.push(insertion);
    return { list: destination, readBack: () => this.#readBack(destination, insertion) };
  }

  add(destination: Destination<ListFile>, line: ActionLine): WrittenLine {
    return this.insert(destination, [joinLine(OPEN_BOX, line)]);
  }

  /** Removes the action with its notes, and returns the notes. */
  cut(task: Task): string[] {
    const draft = openListDraft(this.edit, task.list.file);
    const notes = readNotes(draft.lines, task.index);
    this.#claim(task, 1 + notes.length);
    draft.splice({ start: task.index, count: 1 + notes.length, lines: [] });
    return notes;
  }

  /** Changes the line where it stands. */
  rewrite(task: Task, line: ActionLine, box = task.box): WrittenLine {
    const { file } = task.list;
    const lines = [task.margin + joinLine(box, line)];
    this.#claim(task, 1);
    const splice = openListDraft(this.edit, file).splice({ start: task.index, count: 1, lines });
    return { list: file, readBack: () => this.#readBack(file, { lines, placed: { splice, offset: 0 } }) };
  }

  /** Moves the action and its notes to the list, unless it is there already. */
  move(task: Task, destination: Destination<ListFile>, line: ActionLine, box = task.box): WrittenLine {
    if (isInDestination(task.list.file, task.state, destination)) return this.rewrite(task, line, box);
    return this.insert(destination, [joinLine(box, line)].concat(this.cut(task)));
  }

  /** Puts the new lines into the drafts. */
  flush(): void {
    const byDestination = groupBy(
      this.#pending.splice(0),
      ({ destination }) => `${destination.section}:${destination.path}`,
    );
    for (const insertions of byDestination.values()) {
      const splice = this.#spliceIn(
        insertions[0].destination,
        insertions.flatMap(({ lines }) => lines),
      );
      let offset = 0;
      for (const insertion of insertions) {
        insertion.placed = { splice, offset };
        offset += insertion.lines.length;
      }
    }
  }

  /** The inbox grows downwards, oldest first. Every other file has its newest at the top. */
  #spliceIn(destination: Destination<ListFile>, lines: string[]): Splice {
    const { section, state } = destination;
    const draft = openListDraft(this.edit, destination, { atTopOnly: state === 'completed' });
    if (state !== 'inbox') draft.assertClosedFrontMatter();
    const splice = section
      ? insertInSection(draft.lines, draft.frontMatter, lines, section)
      : (state === 'inbox' ? insertAtEnd : insertAtTop)(draft.lines, draft.frontMatter, lines);
    // Of several insertions at one place, only the first drops the blank lines there, and the others follow it.
    const isTaken = splice.count > 0 && draft.removes(splice.start);
    return draft.splice(isTaken ? { start: splice.start + splice.count, count: 0, lines: splice.lines } : splice);
  }

  #claim(task: Task, lineCount: number): void {
    for (let index = task.index; index < task.index + lineCount; index++) {
      const line = `${index} ${task.list.file.path}`;
      if (this.#claimed.has(line)) {
        const { text } = task.parts(this.edit.isProject);
        throw new TarmacError(
          'conflict',
          `'${text}' was chosen twice, or with its parent or sub-task. Choose one of them.`,
        );
      }
      this.#claimed.add(line);
    }
  }

  #readBack(file: ListFile, insertion: Omit<Insertion, 'destination'>): Action {
    this.flush();
    const { lines, placed } = insertion;
    const draft = openListDraft(this.edit, file);
    const index = placed ? draft.indexAfter(placed.splice) + placed.offset : -1;
    const upToIt = draft.resultUpTo(index);
    // What is below a line bears on it only through an identical one, and a new line is near the top.
    const mayHaveTwin = draft.result.includes((lines[0] ?? '').trim(), upToIt.length);
    const { open } = new ActionList(file, { text: mayHaveTwin ? draft.result : upToIt });
    const task = open.find((candidate) => candidate.index === index);
    if (task) return toAction(task, this.edit);
    throw new TarmacError(
      'conflict',
      `In ${file.path} the line would not be read as an action. Close the code fence above it.`,
    );
  }
}

export function editLists<Result>(edit: VaultEdit, work: (editor: ListEditor) => Result): Result {
  const editor = new ListEditor(edit);
  const result = work(editor);
  editor.flush();
  return result;
}
