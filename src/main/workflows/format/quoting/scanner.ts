import { TarmacError } from '../../../../shared/errors.ts';
import { MAX_NESTING } from '../../../../shared/run/limits.ts';
import { parseJson } from '../syntax/json.ts';
import { matchScriptReference, type Reference } from '../syntax/references.ts';

/** A reference in a script, and the code to put in its place. The value itself is never part of that code. */
export interface Slot {
  reference: Reference;
  /** `variable` will hold `value` when the script runs. */
  code(variable: string, value: string): string;
}

/** For a reference outside any string: the value as the script's `parser` reads it if it is JSON, else its text. */
export const createValueParser =
  (parser: string): Slot['code'] =>
  (variable, value) =>
    parseJson(value) !== undefined ? `${parser}(${variable})` : variable;

/** A script cut into code that stays and slots to fill. */
export type ScriptParts = (string | Slot)[];

interface SourceEdit {
  start: number;
  length: number;
  by: string | Slot;
}

const byStart = (a: SourceEdit, b: SourceEdit) => a.start - b.start;

/**
 * How an interpreter transforms a piece of a script before it parses that piece again, as bash does with
 * backticks.
 */
export interface Rescan {
  /** Each match is replaced by one character, or removed. */
  pattern: RegExp;
  replacement(match: string, index: number): string;
  /** Makes new code survive the first reading. */
  protect?(code: string): string;
}

/** What the scanners of bash, JavaScript and Python share: a cursor, and edits to the text behind it. */
export abstract class Scanner {
  protected index = 0;
  protected end: number;
  protected source: string;
  readonly #edits: SourceEdit[] = [];
  #depth = 0;

  constructor(source: string) {
    this.source = source;
    this.end = source.length;
  }

  protected abstract scan(): void;

  parts(): ScriptParts {
    this.scan();
    const parts: ScriptParts = [];
    let done = 0;
    for (const { start, length, by } of this.#edits.sort(byStart)) {
      parts.push(this.source.slice(done, start), by);
      done = start + length;
    }
    return [...parts, this.source.slice(done)];
  }

  protected get char(): string {
    return this.source.charAt(this.index);
  }

  protected get hasMore(): boolean {
    return this.index < this.end;
  }

  protected isAt(text: string): boolean {
    return this.source.startsWith(text, this.index);
  }

  /** Steps over `text` if it comes next. */
  protected consume(text: string): boolean {
    const seen = this.isAt(text);
    if (seen) this.index += text.length;
    return seen;
  }

  /** What a sticky pattern matches at the cursor, which stays where it is. */
  protected peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.index;
    return pattern.exec(this.source);
  }

  /** Where `text` next starts, or the end. */
  protected find(text: string): number {
    const found = this.source.indexOf(text, this.index);
    return found < 0 ? this.end : Math.min(found, this.end);
  }

  protected replace(start: number, length: number, by: string | Slot): void {
    this.#edits.push({ start, length, by });
  }

  protected get referenceHere(): Reference | undefined {
    return this.char === '$' ? matchScriptReference(this.source, this.index) : undefined;
  }

  /** If a reference comes next, makes it a slot and steps over it. */
  protected consumeReference(code: Slot['code']): boolean {
    const reference = this.referenceHere;
    if (!reference) return false;
    this.replace(this.index, reference.raw.length, { reference, code });
    this.index += reference.raw.length;
    return true;
  }

  protected get editCount(): number {
    return this.#edits.length;
  }

  /** Scans up to `end` as if nothing followed. */
  protected scanUpTo(end: number, scan: () => void): void {
    const outerEnd = this.end;
    this.end = Math.min(end, outerEnd);
    scan();
    this.index = this.end;
    this.end = outerEnd;
  }

  /** Scans the text up to `end` in its second reading, and moves the edits to their places in the first. */
  protected rescan(end: number, { pattern, replacement, protect = String }: Rescan, scan: () => void): void {
    const outer = { source: this.source, index: end, end: this.end };
    const [start, firstEdit] = [this.index, this.#edits.length];
    /** Where in the second reading each character was taken out. */
    const gaps: number[] = [];
    this.source = this.source.slice(start, end).replace(pattern, (match, index: number) => {
      const kept = replacement(match, start + index);
      const at = index - gaps.length;
      for (let left = match.length - kept.length; left > 0; left--) gaps.push(at);
      return kept;
    });
    [this.index, this.end] = [0, this.source.length];
    scan();
    Object.assign(this, outer);

    let passed = 0;
    const origin = (index: number) => {
      while ((gaps[passed] ?? index) < index) passed += 1;
      return start + index + passed;
    };
    for (const { start: at, length, by } of this.#edits.splice(firstEdit).sort(byStart)) {
      const from = origin(at);
      this.replace(from, origin(at + length) - from, typeof by === 'string' ? protect(by) : by);
    }
  }

  /** Scans speculatively. If `scan` returns false, the cursor and the edits are restored. */
  protected tryScan(scan: () => boolean): boolean {
    const [index, edits] = [this.index, this.#edits.length];
    if (scan()) return true;
    this.index = index;
    this.#edits.length = edits;
    return false;
  }

  protected nested(scan: () => void): void {
    if (++this.#depth > MAX_NESTING) {
      throw new TarmacError('too_large', `quotes and brackets nest deeper than the limit of ${MAX_NESTING}`);
    }
    scan();
    this.#depth -= 1;
  }
}
