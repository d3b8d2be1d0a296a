import fs from 'node:fs';
import { TarmacError } from '../../../shared/errors.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import { fileProblemError, isUnreadable, readContent } from '../catalog/file-content.ts';
import { type FieldChanges, planFieldEdits } from '../format/field-edits.ts';
import { type FrontMatter, isHorizontalRule, readFrontMatter } from '../format/front-matter.ts';
import { getLineEnding, Lines, type Splice, stripLineEnding } from '../format/lines.ts';
import { findFenceCrossing } from './fences.ts';
import { readHead } from './head.ts';
import { buildHunks, type Hunk } from './hunks.ts';
import { applySplices, mergeSplices } from './splices.ts';
import { decodeKeepingBytes, encodeKeepingBytes } from './stray-bytes.ts';

/** What an edit did to one file: enough to undo it, or to finish it after a crash. */
export interface FileChange {
  path: string;
  movedTo?: string;
  /** The text that the file was created with, which the hunks then changed. */
  template?: string;
  isDeleted: boolean;
  /** Of a deleted file: the text that the hunks had left, from which it can be made again. */
  emptiedTo?: string;
  hunks: Hunk[];
  ending: string;
  /** The last line, where it had no line ending. */
  openEnd?: string;
  removedKeys: string[];
}

export const tryLstat = (file: string): fs.Stats | undefined => ignoreMissing(() => fs.lstatSync(file));

const firstEnding = (lines: Lines) => getLineEnding(lines.source(0)) || '\n';

function isWritable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export interface DraftOptions {
  /** The text of the file if it has to be created. Without it, the file must exist. */
  template?: string;
  /** For an edit that only inserts at the top. The draft may then hold just the first lines. */
  atTopOnly?: boolean;
  /** Keeps bytes that are not UTF-8 where they are, rather than refuse the file. Not for an edit that moves lines. */
  keepsBytes?: boolean;
  /** Its checkboxes are actions. */
  isList?: boolean;
}

/** A file, freshly read, and the changes planned for it. Line numbers always refer to the file as it was read. */
export class FileDraft {
  /** Undefined for a file that is still to be created. */
  readonly stats: fs.Stats | undefined;
  readonly text: string;
  /** How much of the file follows `text`, to be copied as it is. */
  readonly tailBytes: number;
  readonly lines: Lines;
  readonly frontMatter: FrontMatter;
  readonly ending: string;
  movedTo?: string;
  isDeleted = false;
  /** If this line comes last, it is written without a line ending. */
  openEnd?: string;
  readonly #hasStrayBytes: boolean;
  readonly #isList: boolean;
  readonly #splices: Splice[] = [];
  readonly #removedKeys: string[] = [];
  #rendered?: { text: string; lines: Lines; merged: Splice[]; change: FileChange };

  constructor(
    readonly path: string,
    { template, atTopOnly = false, keepsBytes = false, isList = false }: DraftOptions = {},
  ) {
    this.stats = ignoreMissing(() => fs.statSync(path));
    if (this.stats ? !this.stats.isFile() : tryLstat(path)) {
      throw new TarmacError('io_error', `${path} is neither a file nor a link to one`);
    }
    const head = atTopOnly && this.stats ? readHead(path, this.stats.size) : undefined;
    const { text, problem } = this.stats && !head ? readContent(path, this.stats) : { text: head ?? template };
    if (text === undefined) throw new TarmacError('not_found', `File ${path} does not exist`);
    if (problem && (!keepsBytes || isUnreadable({ text, problem }))) throw fileProblemError(path, problem);
    this.#hasStrayBytes = problem !== undefined;
    this.#isList = isList;
    this.text = problem ? decodeKeepingBytes(fs.readFileSync(path)) : text;
    this.tailBytes = head && this.stats ? this.stats.size - Buffer.byteLength(head) : 0;
    this.lines = new Lines(this.text);
    this.frontMatter = readFrontMatter(this.text);
    this.ending = firstEnding(this.lines);
  }

  /** New lines take the file's line ending, and a line that is rewritten keeps its own. */
  splice({ start, count, lines }: Splice): Splice {
    const ending = count === 1 && lines.length === 1 ? getLineEnding(this.lines.source(start)) : this.ending;
    return this.spliceRaw({ start, count, lines: lines.map((line) => line + ending) });
  }

  spliceRaw(splice: Splice): Splice {
    this.#rendered = undefined;
    this.#splices.push(splice);
    return splice;
  }

  /** Whether a splice that starts at this line takes it away. */
  removes(index: number): boolean {
    return this.#splices.some(({ start, count }) => start === index && count > 0);
  }

  setFields(changes: FieldChanges): void {
    this.assertClosedFrontMatter();
    for (const splice of planFieldEdits(this.frontMatter, this.lines, changes)) this.splice(splice);
    const had = (key: string) => this.frontMatter.fields.some((field) => field.key === key);
    this.#removedKeys.push(...Object.keys(changes).filter((key) => changes[key] === null && had(key)));
  }

  /** A rename would replace a read-only file without a word, and root passes every check of access. */
  assertWritable(): void {
    if (!this.stats || ((this.stats.mode & 0o222) !== 0 && isWritable(this.path))) return;
    throw new TarmacError('permission_denied', `${this.path} is read-only. Make it writable and try again`);
  }

  assertClosedFrontMatter(): void {
    if (this.frontMatter.status === 'unclosed') throw fileProblemError(this.path, 'front_matter');
  }

  assertOtherActionsKept(): void {
    const { lines, merged } = this.#render();
    const index = this.#isList ? findFenceCrossing(this.lines, lines, merged) : undefined;
    if (index === undefined) return;
    throw new TarmacError(
      'conflict',
      `A code fence never closes, so this would change whether line ${index + 1} of ${this.path} is an action or code. Close the fence, above that line or in the notes of an action that is moved.`,
    );
  }

  /** Where the first line of one of this draft's splices ends up. */
  indexAfter(splice: Splice): number {
    const inOrder = this.#splices.toSorted((a, b) => a.start - b.start || a.count - b.count);
    const earlier = inOrder.slice(0, inOrder.indexOf(splice));
    return earlier.reduce((index, { count, lines }) => index + lines.length - count, splice.start);
  }

  get result(): string {
    return this.#render().text;
  }

  /** `text` or `result`, as it is to be written. */
  encode(text: string): string | Buffer {
    return this.#hasStrayBytes ? encodeKeepingBytes(text) : text;
  }

  /** The result, as far as the end of one of its lines. */
  resultUpTo(index: number): string {
    return this.#render().lines.source(0, index + 1);
  }

  get change(): FileChange {
    const { movedTo, isDeleted } = this;
    return { ...this.#render().change, movedTo, isDeleted, emptiedTo: isDeleted ? this.result : undefined };
  }

  get isChanged(): boolean {
    return !this.stats || this.isDeleted || this.movedTo !== undefined || this.result !== this.text;
  }

  #render() {
    if (this.#rendered) return this.#rendered;
    const merged = mergeSplices(this.#splices);
    const [top] = merged;
    // A rule that rose to the first line would turn the actions below it into front matter.
    if (top?.start === 0 && top.lines.length === 0 && isHorizontalRule(this.lines.at(top.count)))
      top.lines.push(this.ending);
    const result = new Lines(applySplices(this.lines, merged, this.ending));
    const last = this.lines.source(this.lines.length - 1);
    const change: FileChange = {
      path: this.path,
      template: this.stats ? undefined : this.text,
      isDeleted: false,
      hunks: buildHunks(this.lines, result, merged, this.frontMatter.lineCount),
      ending: firstEnding(result),
      openEnd: last && !getLineEnding(last) ? structuredClone(last) : undefined,
      removedKeys: this.#removedKeys,
    };
    const endsOpen = result.at(result.length - 1) === this.openEnd;
    this.#rendered = { text: endsOpen ? stripLineEnding(result.text) : result.text, lines: result, merged, change };
    return this.#rendered;
  }
}
