// A file of actions, parsed: a list, the inbox or `completed.md`.

import { isDay } from '../../../shared/days.ts';
import type { Action, LineLocation } from '../../../shared/vault/action.ts';
import { buildAction } from '../../../shared/vault/action.ts';
import type { Checkbox } from '../../../shared/vault/checkbox.ts';
import { readCheckbox } from '../../../shared/vault/checkbox.ts';
import type { LineParts } from '../../../shared/vault/line.ts';
import { parseLine } from '../../../shared/vault/line.ts';
import type { LineContext, ListRef } from '../../../shared/vault/lists.ts';
import type { FileProblem } from '../../../shared/vault/project.ts';
import { foldCase, nfc } from '../../../shared/vault/text.ts';
import type { IsProject } from '../../../shared/vault/words.ts';
import { runWithoutPause, type Sliceable } from '../../platform/async/slices.ts';
import { digest } from '../../platform/files/digest.ts';
import { type FrontMatter, readFrontMatter } from '../format/front-matter.ts';
import { Lines } from '../format/lines.ts';
import { LINES_PER_STEP, visitProseLines } from '../format/markdown.ts';
import { findEndOfNotes } from '../format/notes.ts';
import { readHeadingState } from '../format/sections.ts';
import type { FileContent } from './file-content.ts';

export interface ListFile extends ListRef {
  path: string;
  name: string;
}

/** Every id begins with its file's, so that finding one reads a single file. */
export const getIdPrefix = ({ filePath }: ListFile): string => digest(nfc(filePath)).slice(0, 3);

// In a list, a lone date is the day the action was written down.
const COMPLETION_DATE = { filed: /^\S{10}\s+(?=\S)/, inList: /^\S{10}\s+(?=\d{4}-\d\d-\d\d\s)/ };

const MAY_BE_NOTE = /^[\s>]/;

/** A line with a checkbox. A vault has tens of thousands, so it holds little and reads its words only when asked. */
export class Task {
  readonly mark: Checkbox['mark'];
  readonly #boxStart: number;
  readonly #boxEnd: number;
  readonly #bodyStart: number;
  #parts?: LineParts;
  #id?: string;
  #folded?: string;

  constructor(
    readonly list: ActionList,
    /** Among the tasks of its list. */
    readonly position: number,
    readonly index: number,
    readonly line: string,
    readonly state: Action['state'],
    { mark, margin, box, body }: Checkbox,
  ) {
    this.mark = mark;
    this.#boxStart = margin.length;
    this.#boxEnd = margin.length + box.length;
    const dated = mark === 'done' && COMPLETION_DATE[state === 'completed' ? 'filed' : 'inList'].exec(body)?.[0];
    this.#bodyStart = this.#boxEnd + (dated && isDay(dated.slice(0, 10)) ? dated.length : 0);
  }

  get margin(): string {
    return this.line.slice(0, this.#boxStart);
  }

  get box(): string {
    return this.line.slice(this.#boxStart, this.#boxEnd);
  }

  get completionDate(): string | null {
    return this.#bodyStart > this.#boxEnd ? this.line.slice(this.#boxEnd, this.#boxEnd + 10) : null;
  }

  /** What follows the checkbox and the completion date. */
  get body(): string {
    return this.line.slice(this.#bodyStart);
  }

  parts(isProject: IsProject): LineParts {
    if (this.#parts) return this.#parts;
    let dependsOnProjects = false;
    const parts = parseLine(this.body, (filename) => {
      dependsOnProjects = true;
      return isProject(filename);
    });
    if (!dependsOnProjects) this.#parts = parts;
    return parts;
  }

  /** False only if the line is sure not to have this text, which is in NFC. Far quicker than reading its words. */
  mayContain(text: string): boolean {
    return !this.list.isNfc || this.line.includes(text);
  }

  get hasId(): boolean {
    return this.#id !== undefined;
  }

  get id(): string {
    this.#id ??=
      this.list.idPrefix + digest(`${nfc(this.list.file.filePath)}\n${this.list.getDuplicateKey(this)}`).slice(0, 10);
    return this.#id;
  }

  get foldedLine(): string {
    this.#folded ??= foldCase(this.line);
    return this.#folded;
  }
}

/** It is parsed in steps, and only once someone needs its tasks. */
export class ActionList {
  readonly text: string;
  readonly frontMatter: FrontMatter;
  readonly problem?: FileProblem;
  readonly idPrefix: string;
  /** Known once it is parsed. */
  isNfc = true;
  readonly #tasks: Task[] = [];
  readonly #open: Task[] = [];
  readonly #byId = new Map<string, Task>();
  #identified = 0;
  #openTags?: Set<string>;
  #parser?: Sliceable;
  #isParsed = false;
  #excerpt?: ActionList;
  readonly #duplicateKeys = new Map<Task, string>();
  #duplicateFinder?: Sliceable;

  constructor(
    readonly file: ListFile,
    { text, problem }: FileContent,
    private readonly onlyLines?: RegExp,
  ) {
    this.text = text;
    this.frontMatter = readFrontMatter(text);
    this.problem = problem ?? (this.frontMatter.status === 'unclosed' ? 'front_matter' : undefined);
    this.idPrefix = getIdPrefix(file);
  }

  get tasks(): Task[] {
    if (!this.#isParsed) runWithoutPause(this.parse());
    return this.#tasks;
  }

  get open(): Task[] {
    if (!this.#isParsed) runWithoutPause(this.parse());
    return this.#open;
  }

  *#parseLines(): Sliceable {
    const { onlyLines, file } = this;
    const lines = new Lines(this.text);
    let { state } = file;
    let notesEnd = 0;
    yield* visitProseLines(lines, this.frontMatter.lineCount, (line, index) => {
      const mayHaveNotes = MAY_BE_NOTE.test(lines.firstChar(index + 1));
      if (onlyLines && !mayHaveNotes && !onlyLines.test(line)) return;
      const isNote = index < notesEnd;
      // In the record of finished work, a sub-task is one of its parent's notes.
      const checkbox = isNote && state === 'completed' ? undefined : readCheckbox(line);
      if (checkbox) {
        const task = new Task(this, this.#tasks.length, index, line, state, checkbox);
        this.#tasks.push(task);
        if (task.mark === 'open') this.#open.push(task);
        this.isNfc &&= nfc(line) === line;
        if (!isNote && mayHaveNotes) notesEnd = findEndOfNotes(lines, index);
      } else if (file.state === 'next' && !isNote) state = readHeadingState(line) ?? state;
    });
    this.#isParsed = true;
  }

  /** Goes on from where an earlier caller left off. */
  parse(): Sliceable {
    this.#parser ??= this.#parseLines();
    return this.#parser;
  }

  /**
   * A list with at least the tasks whose line matches, which is quicker to parse than all of them. Only those have
   * their right ids, since a line's twins match too. Where a heading may give a line its state, it is this list itself.
   */
  excerpt(pattern: RegExp): ActionList {
    if (this.#parser || (this.file.state === 'next' && this.text.includes('##'))) return this;
    if (this.#excerpt?.onlyLines?.source !== pattern.source)
      this.#excerpt = new ActionList(this.file, { text: this.text }, pattern);
    return this.#excerpt;
  }

  /** Ids are worked out from the top, only as far as this one, and only once for all the rows of an edit. */
  findById(id: string): Task | undefined {
    while (!this.#byId.has(id)) {
      const task = this.tasks[this.#identified];
      if (!task) break;
      this.#byId.set(task.id, task);
      this.#identified++;
    }
    return this.#byId.get(id);
  }

  /** Whether an open action is tagged with this project, which must exist. */
  hasOpenActionFor(filename: string): boolean {
    this.#openTags ??= new Set(this.open.flatMap((task) => task.parts(() => true).projects));
    return this.#openTags.has(filename);
  }

  *#groupDuplicates(): Sliceable {
    const firsts = new Map<string, Task>();
    const groups = new Map<Task, Task[]>();
    for (const task of this.tasks) {
      const line = task.line.trim();
      const first = firsts.get(line);
      if (!first) firsts.set(line, task);
      else if (groups.has(first)) groups.get(first)?.push(task);
      else groups.set(first, [first, task]);
      if ((task.position + 1) % LINES_PER_STEP === 0) yield;
    }
    for (const duplicates of groups.values()) {
      for (const [position, twin] of duplicates.entries()) {
        this.#duplicateKeys.set(twin, `${position}/${duplicates.length}`);
        if (this.#duplicateKeys.size % LINES_PER_STEP === 0) yield;
      }
    }
  }

  /** Finds the identical lines, which the first id needs. Goes on from where an earlier caller left off. */
  findDuplicates(): Sliceable {
    this.#duplicateFinder ??= this.#groupDuplicates();
    return this.#duplicateFinder;
  }

  /** The line, and which of how many identical ones it is: when one twin goes, its id does not pass to the next. */
  getDuplicateKey(task: Task): string {
    runWithoutPause(this.findDuplicates());
    return `${task.line.trim()}\n${this.#duplicateKeys.get(task) ?? ''}`;
  }
}

const TASKS_PER_STEP = 50;

/** Works out what `toAction` needs of each task, which the task then keeps. */
export function* prepareActions(tasks: Task[], isProject: IsProject): Sliceable {
  let count = 0;
  let list: ActionList | undefined;
  for (const task of tasks) {
    if (task.hasId) continue;
    if (task.list !== list) yield* task.list.findDuplicates();
    list = task.list;
    void task.id;
    task.parts(isProject);
    if (++count % TASKS_PER_STEP === 0) yield;
  }
}

export const locateTask = (task: Task): LineLocation => ({
  id: task.id,
  state: task.mark === 'open' ? task.state : 'completed',
  line: task.line,
  list: task.list.file,
  lineNumber: task.index + 1,
});

export const toAction = (task: Task, { isProject, today }: Pick<LineContext, 'isProject' | 'today'>): Action =>
  buildAction(task.parts(isProject), locateTask(task), today);
