export const BOM = '\uFEFF';

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

/** Each line with its own ending, so that joining them gives the text back. */
export const rawLines = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+/g) ?? [];

export function endingOf(rawLine: string): string {
  if (rawLine.endsWith('\n')) return rawLine.endsWith('\r\n') ? '\r\n' : '\n';
  return rawLine.endsWith('\r') ? '\r' : '';
}

export const withoutEnding = (rawLine: string): string => rawLine.slice(0, rawLine.length - endingOf(rawLine).length);

export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n|\n|\r/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export const isBlank = (line: string): boolean => !/\S/.test(line);

/** The first line at or after `from` that is not blank, or the number of lines. */
export function skipBlanks(lines: readonly string[], from: number): number {
  let index = from;
  while (index < lines.length && isBlank(lines[index] ?? '')) index++;
  return index;
}

/** Replaces `count` lines from `start`, counted from 0, with `lines`. */
export interface Splice {
  start: number;
  count: number;
  lines: string[];
}
