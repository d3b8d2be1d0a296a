// A file of actions, parsed: a list, the inbox or `completed.md`.

import { isDay } from '../../../shared/days.ts';
import type { Action } from '../../../shared/vault/action.ts';
import type { FileProblem } from '../../../shared/vault/project.ts';
import { runWithoutPause, type Sliceable } from '../../platform/async/slices.ts';
import { digest } from '../../platform/files/digest.ts';
import { type FrontMatter, readFrontMatter } from '../format/front-matter.ts';
import { Lines } from '../format/lines.ts';
import { type Checkbox, LINES_PER_STEP, readCheckbox, visitProseLines } from '../format/markdown.ts';
import { endOfNotes } from '../format/notes.ts';
import { isSection, type Section, stateBelow } from '../format/sections.ts';
import { fold, nfc } from '../format/text.ts';
import { type IsProject, type Parts, readParts } from '../format/words.ts';
import type { Source } from './source.ts';

/** Which file of actions this is, whether or not it exists yet. */
export interface ListPlace {
  path: string;
  name: string;
  /** As tools show it: `contexts/@phone.md`. */
  filePath: string;
  /** Null for the inbox and `completed.md`. */
  context: string | null;
  state: Action['state'];
}

/** Every id begins with its file's, so that finding one reads a single file. */
export const idPrefixOf = ({ filePath }: ListPlace): string => digest(nfc(filePath)).slice(0, 3);

// In a list, a lone date is the day the action was written down.
const COMPLETION_DATE = { filed: /^\S{10}\s+(?=\S)/, inList: /^\S{10}\s+(?=\d{4}-\d\d-\d\d\s)/ };

const MAY_BE_NOTE = /^[\s>]/;

/** A line with a checkbox. A vault has tens of thousands, so it holds little and reads its words only when asked. */
export class Task {
  readonly mark: Checkbox['mark'];
  readonly #boxStart: number;
  readonly #boxEnd: number;
  readonly #bodyStart: number;
  #parts?: Parts;
  #id?: string;
  #folded?: string;

  constructor(
    readonly list: List,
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

  parts(isProject: IsProject): Parts {
    if (this.#parts) return this.#parts;
    let dependsOnProjects = false;
    const parts = readParts(this.body, (filename) => {
      dependsOnProjects = true;
      return isProject(filename);
    });
    if (!dependsOnProjects) this.#parts = parts;
    return parts;
  }

  /** False only if the line is sure not to have this text, which is in NFC. Far quicker than reading its words. */
  mayHold(text: string): boolean {
    return !this.list.isNfc || this.line.includes(text);
  }

  get hasId(): boolean {
    return this.#id !== undefined;
  }

  get id(): string {
    this.#id ??=
      this.list.idPrefix + digest(`${nfc(this.list.place.filePath)}\n${this.list.twinKey(this)}`).slice(0, 10);
    return this.#id;
  }

  get foldedLine(): string {
    this.#folded ??= fold(this.line);
    return this.#folded;
  }
}

/** It is parsed in steps, and only once someone needs its tasks. */
export class List {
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
  #excerpt?: List;
  readonly #twinKeys = new Map<Task, string>();
  #twinFinder?: Sliceable;

  constructor(
    readonly place: ListPlace,
    { text, problem }: Source,
    private readonly onlyLines?: RegExp,
  ) {
    this.text = text;
    this.frontMatter = readFrontMatter(text);
    this.problem = problem ?? (this.frontMatter.status === 'unclosed' ? 'front_matter' : undefined);
    this.idPrefix = idPrefixOf(place);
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
    const { onlyLines, place } = this;
    const lines = new Lines(this.text);
    let { state } = place;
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
        if (!isNote && mayHaveNotes) notesEnd = endOfNotes(lines, index);
      } else if (place.state === 'next' && !isNote) state = stateBelow(line) ?? state;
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
  excerpt(pattern: RegExp): List {
    if (this.#parser || (this.place.state === 'next' && this.text.includes('##'))) return this;
    if (this.#excerpt?.onlyLines?.source !== pattern.source)
      this.#excerpt = new List(this.place, { text: this.text }, pattern);
    return this.#excerpt;
  }

  /** Ids are worked out from the top, only as far as this one, and only once for all the rows of an edit. */
  withId(id: string): Task | undefined {
    while (!this.#byId.has(id)) {
      const task = this.tasks[this.#identified];
      if (!task) break;
      this.#byId.set(task.id, task);
      this.#identified++;
    }
    return this.#byId.get(id);
  }

  /** Whether an open action is tagged with this project, which must exist. */
  hasOpenFor(filename: string): boolean {
    this.#openTags ??= new Set(this.open.flatMap((task) => task.parts(() => true).projects));
    return this.#openTags.has(filename);
  }

  *#groupTwins(): Sliceable {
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
    for (const twins of groups.values()) {
      for (const [position, twin] of twins.entries()) {
        this.#twinKeys.set(twin, `${position}/${twins.length}`);
        if (this.#twinKeys.size % LINES_PER_STEP === 0) yield;
      }
    }
  }

  /** Finds the identical lines, which the first id needs. Goes on from where an earlier caller left off. */
  findTwins(): Sliceable {
    this.#twinFinder ??= this.#groupTwins();
    return this.#twinFinder;
  }

  /** The line, and which of how many identical ones it is: when one twin goes, its id does not pass to the next. */
  twinKey(task: Task): string {
    runWithoutPause(this.findTwins());
    return `${task.line.trim()}\n${this.#twinKeys.get(task) ?? ''}`;
  }
}

/** The state that a heading gives the action, if one does. */
export const sectionOf = ({ list, state }: Task): Section | undefined =>
  list.place.state === 'next' && isSection(state) ? state : undefined;

/** The `@` tag on the line that gives the action its context, if any does. */
function contextTagOf({ list }: Task, { contexts }: Parts): string | null {
  return contexts.find((tag) => tag === list.place.context) ?? contexts[0] ?? null;
}

export const contextOf = (task: Task, parts: Parts): string | null =>
  contextTagOf(task, parts) ?? task.list.place.context;

const TASKS_PER_STEP = 50;

/** Works out what `toAction` needs of each task, which the task then keeps. */
export function* prepareActions(tasks: Task[], isProject: IsProject): Sliceable {
  let count = 0;
  let list: List | undefined;
  for (const task of tasks) {
    if (task.hasId) continue;
    if (task.list !== list) yield* task.list.findTwins();
    list = task.list;
    void task.id;
    task.parts(isProject);
    if (++count % TASKS_PER_STEP === 0) yield;
  }
}

export function toAction(task: Task, isProject: IsProject): Action {
  const parts = task.parts(isProject);
  return {
    id: task.id,
    text: parts.text,
    date: parts.date,
    context: contextOf(task, parts),
    project: parts.projects[0] ?? null,
    due: parts.due,
    defer: parts.defer,
    state: task.mark === 'open' ? task.state : 'completed',
    run: parts.run,
    rec: parts.rec,
    file_path: task.list.place.filePath,
    line_number: task.index + 1,
    line: task.line.trim(),
  };
}
