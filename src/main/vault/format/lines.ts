export const BOM = '\uFEFF';

export const stripBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

export function getLineEnding(rawLine: string): string {
  if (rawLine.endsWith('\n')) return rawLine.endsWith('\r\n') ? '\r\n' : '\n';
  return rawLine.endsWith('\r') ? '\r' : '';
}

export const stripLineEnding = (rawLine: string): string =>
  rawLine.slice(0, rawLine.length - getLineEnding(rawLine).length);

export function splitFileLines(text: string): string[] {
  const lines = text.split(/\r\n|\n|\r/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** The lines of a text, after any byte order mark. Only their offsets are kept, since a file can have a million. */
export class Lines {
  readonly length: number;
  readonly #starts: number[];

  /** Past `maxLines`, the rest of the text counts as one more line. */
  constructor(
    readonly text: string,
    maxLines = Infinity,
  ) {
    this.#starts = [text.startsWith(BOM) ? 1 : 0];
    const marks = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
    for (let end = marks.indexOf('\n'); end >= 0; end = marks.indexOf('\n', end + 1))
      if (this.#starts.push(end + 1) > maxLines) break;
    if (this.#starts.at(-1) !== text.length) this.#starts.push(text.length);
    this.length = this.#starts.length - 1;
  }

  /** Lines `start` up to `end` as they are in the text, endings and all. */
  source(start: number, end = start + 1): string {
    return this.text.slice(this.#starts[start] ?? this.text.length, this.#starts[Math.min(end, this.length)]);
  }

  /** Without its ending. Empty where there is no such line. */
  at(index: number): string {
    const { text } = this;
    const start = this.#starts[index];
    let end = this.#starts[index + 1];
    if (start === undefined || end === undefined) return '';
    if (text[end - 1] === '\n') end--;
    if (end > start && text[end - 1] === '\r') end--;
    return text.slice(start, end);
  }

  /** That of its ending, if the line is empty. */
  firstChar(index: number): string {
    return this.text.charAt(this.#starts[index] ?? this.text.length);
  }

  /** Like `at`, but tells an empty line from none. */
  find(index: number): string | undefined {
    return index >= 0 && index < this.length ? this.at(index) : undefined;
  }

  /** Each with its ending. */
  rawSlice(start: number, end = this.length): string[] {
    const first = Math.max(0, start);
    return Array.from({ length: Math.min(end, this.length) - first }, (_, offset) => this.source(first + offset));
  }

  slice(start: number, end: number): string[] {
    return this.rawSlice(start, end).map(stripLineEnding);
  }
}

export const isBlank = (line: string): boolean => !/\S/.test(line);

/** The first line at or after `from` that is not blank, or the number of lines. */
export function skipBlanks(lines: Lines, from: number): number {
  let index = from;
  while (index < lines.length && isBlank(lines.at(index))) index++;
  return index;
}

/** Replaces `count` lines from `start`, counted from 0, with `lines`. */
export interface Splice {
  start: number;
  count: number;
  lines: string[];
}
