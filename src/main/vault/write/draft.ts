import fs from 'node:fs';
import { TarmacError } from '../../../shared/errors.ts';
import type { FileProblem } from '../../../shared/vault/project.ts';
import { unlessMissing } from '../../platform/files.ts';
import { PROBLEM_TEXT, readSource } from '../catalog/source.ts';
import { type FieldChanges, fieldSplices } from '../format/field-edits.ts';
import { type FrontMatter, isRule, readFrontMatter } from '../format/front-matter.ts';
import { BOM, endingOf, rawLines, type Splice, withoutBom, withoutEnding } from '../format/lines.ts';
import { applySplices, type Hunk, mergeSplices } from './hunks.ts';

/** What an edit did to one file: enough to undo it, or to finish it after a crash. */
export interface FileChange {
  path: string;
  movedTo?: string;
  /** The text that the file was created with, which the hunks then changed. */
  template?: string;
  isDeleted: boolean;
  hunks: Hunk[];
  ending: string;
  /** The last line, where it had no line ending. */
  openEnd?: string;
  removedKeys: string[];
}

export const refusal = (file: string, problem: FileProblem): TarmacError =>
  new TarmacError(problem === 'too_large' ? 'too_large' : 'io_error', `${file} ${PROBLEM_TEXT[problem]}`);

export const entryAt = (file: string): fs.Stats | undefined => unlessMissing(() => fs.lstatSync(file));

function mayWrite(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** A file, freshly read, and the changes planned for it. Line numbers always refer to the file as it was read. */
export class Draft {
  /** Undefined for a file that is still to be created. */
  readonly stats: fs.Stats | undefined;
  readonly text: string;
  readonly lines: string[];
  readonly frontMatter: FrontMatter;
  readonly ending: string;
  movedTo?: string;
  isDeleted = false;
  /** If this line comes last, it is written without a line ending. */
  openEnd?: string;
  readonly #raw: string[];
  readonly #splices: Splice[] = [];
  readonly #removedKeys: string[] = [];
  #outcome?: { text: string; change: FileChange };

  /** With no `template`, the file must exist. */
  constructor(
    readonly path: string,
    template?: string,
  ) {
    this.stats = unlessMissing(() => fs.statSync(path));
    if (this.stats ? !this.stats.isFile() : entryAt(path)) {
      throw new TarmacError('io_error', `${path} is neither a file nor a link to one`);
    }
    const { text, problem } = this.stats ? readSource(path, this.stats) : { text: template };
    if (text === undefined) throw new TarmacError('not_found', `File ${path} does not exist`);
    if (problem) throw refusal(path, problem);
    this.text = text;
    this.#raw = rawLines(withoutBom(text));
    this.lines = this.#raw.map(withoutEnding);
    this.frontMatter = readFrontMatter(text);
    this.ending = endingOf(this.#raw[0] ?? '') || '\n';
  }

  /** New lines take the file's line ending, and a line that is rewritten keeps its own. */
  splice({ start, count, lines }: Splice): Splice {
    const ending = count === 1 && lines.length === 1 ? endingOf(this.#raw[start] ?? '') : this.ending;
    return this.spliceRaw({ start, count, lines: lines.map((line) => line + ending) });
  }

  spliceRaw(splice: Splice): Splice {
    this.#outcome = undefined;
    this.#splices.push(splice);
    return splice;
  }

  setFields(changes: FieldChanges): void {
    this.requireClosedFrontMatter();
    for (const splice of fieldSplices(this.frontMatter, changes)) this.splice(splice);
    const had = (key: string) => this.frontMatter.fields.some((field) => field.key === key);
    this.#removedKeys.push(...Object.keys(changes).filter((key) => changes[key] === null && had(key)));
  }

  /** A rename would replace a read-only file without a word, and root passes every check of access. */
  requireWritable(): void {
    if (!this.stats || ((this.stats.mode & 0o222) !== 0 && mayWrite(this.path))) return;
    throw new TarmacError('permission_denied', `${this.path} is read-only. Make it writable and try again`);
  }

  requireClosedFrontMatter(): void {
    if (this.frontMatter.status === 'unclosed') throw refusal(this.path, 'front_matter');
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

  get change(): FileChange {
    return { ...this.#render().change, movedTo: this.movedTo, isDeleted: this.isDeleted };
  }

  get isChanged(): boolean {
    return !this.stats || this.isDeleted || this.movedTo !== undefined || this.result !== this.text;
  }

  #render() {
    if (this.#outcome) return this.#outcome;
    const merged = mergeSplices(this.#splices);
    const [top] = merged;
    // A rule that rose to the first line would turn the actions below it into front matter.
    if (top?.start === 0 && top.lines.length === 0 && isRule(this.lines[top.count] ?? '')) top.lines.push(this.ending);
    const { result, hunks } = applySplices(this.#raw, merged, this.frontMatter.lineCount);
    const ended = result.map((line, index) => {
      if (index < result.length - 1) return endingOf(line) ? line : line + this.ending;
      return withoutEnding(line) === this.openEnd ? this.openEnd : line;
    });
    const change: FileChange = {
      path: this.path,
      template: this.stats ? undefined : this.text,
      isDeleted: false,
      hunks,
      ending: endingOf(ended[0] ?? '') || '\n',
      openEnd: endingOf(this.#raw.at(-1) ?? '') ? undefined : structuredClone(this.lines.at(-1)),
      removedKeys: this.#removedKeys,
    };
    this.#outcome = { text: (this.text.startsWith(BOM) ? BOM : '') + ended.join(''), change };
    return this.#outcome;
  }
}
