import { TarmacError } from '../../../../shared/errors.ts';
import { MAX_NESTING } from '../../limits.ts';
import { parseJson } from '../json.ts';
import { type Reference, scriptReferenceAt } from '../references.ts';

/** A reference in a script, and the code to put in its place. The value itself is never part of that code. */
export interface Slot {
  reference: Reference;
  /** `variable` will hold `value` when the script runs. */
  code(variable: string, value: string): string;
}

/** For a reference outside any string: the value as the script's `parser` reads it if it is JSON, else its text. */
export const parsedBy =
  (parser: string): Slot['code'] =>
  (variable, value) =>
    parseJson(value) !== undefined ? `${parser}(${variable})` : variable;

/** A script cut into code that stays and slots to fill. */
export type ScriptParts = (string | Slot)[];

/** What the scanners of bash, JavaScript and Python share: a cursor, and edits to the text behind it. */
export abstract class Scanner {
  protected index = 0;
  protected end: number;
  protected readonly source: string;
  readonly #edits: { start: number; length: number; by: string | Slot }[] = [];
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
    for (const { start, length, by } of this.#edits.sort((a, b) => a.start - b.start)) {
      parts.push(this.source.slice(done, start), by);
      done = start + length;
    }
    return [...parts, this.source.slice(done)];
  }

  protected get char(): string {
    return this.source.charAt(this.index);
  }

  protected get more(): boolean {
    return this.index < this.end;
  }

  protected sees(text: string): boolean {
    return this.source.startsWith(text, this.index);
  }

  /** Steps over `text` if it comes next. */
  protected takes(text: string): boolean {
    const seen = this.sees(text);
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
    return this.char === '$' ? scriptReferenceAt(this.source, this.index) : undefined;
  }

  /** If a reference comes next, makes it a slot and steps over it. */
  protected takesReference(code: Slot['code']): boolean {
    const reference = this.referenceHere;
    if (!reference) return false;
    this.replace(this.index, reference.raw.length, { reference, code });
    this.index += reference.raw.length;
    return true;
  }

  /** Scans on a guess. If `scan` gives false, the cursor and the edits are as they were. */
  protected tries(scan: () => boolean): boolean {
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
