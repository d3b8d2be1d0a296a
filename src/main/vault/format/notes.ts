// The lines that belong to an action: those below it that are indented more deeply.
import { isBlank, type Lines } from './lines.ts';
import { columnAfter, findFence, MAX_MARGIN_CHARS } from './markdown.ts';

export const getIndent = (line: string): string => line.slice(0, line.length - line.trimStart().length);

export function measureIndent(line: string): number {
  let column = 0;
  for (const char of getIndent(line.slice(0, MAX_MARGIN_CHARS))) column = columnAfter(column, char);
  return column;
}

/** Removes up to `columns` of indentation. */
function outdent(line: string, columns: number): string {
  const indentLength = getIndent(line).length;
  let [column, taken] = [0, 0];
  while (column < columns && taken < indentLength) column = columnAfter(column, line.charAt(taken++));
  return ' '.repeat(Math.max(0, column - columns)) + line.slice(taken);
}

/** The `>` marks that open a line, with what comes before and between them. */
const getQuoteMarks = (line: string) => /^[\s>]*>/.exec(line)?.[0] ?? '';

const stripQuote = (line: string, quote: string) => (line.startsWith(quote) ? line.slice(quote.length) : line);

/** The line after an action's notes. A blank line counts only where more notes follow it, as Markdown has it. */
export function findEndOfNotes(lines: Lines, index: number): number {
  const quote = getQuoteMarks(lines.at(index));
  const depth = measureIndent(stripQuote(lines.at(index), quote));
  let end = index + 1;
  for (let next = end; next < lines.length; next = Math.max(next + 1, end)) {
    const line = lines.at(next);
    if (!line.startsWith(quote)) break;
    if (isBlank(stripQuote(line, quote))) continue;
    if (measureIndent(stripQuote(line, quote)) <= depth) break;
    end = findFence(lines, next, true)?.end ?? next + 1;
  }
  return end;
}

/** The notes as they would stand below an action that is neither indented nor quoted. */
export function readNotes(lines: Lines, index: number): string[] {
  const quote = getQuoteMarks(lines.at(index));
  const depth = measureIndent(stripQuote(lines.at(index), quote));
  return lines.slice(index + 1, findEndOfNotes(lines, index)).map((line) => outdent(stripQuote(line, quote), depth));
}

/** Notes as plain text, without the indentation that they share. */
export function notesAsText(lines: readonly string[]): string {
  const shared = lines.reduce(
    (least, line) => (isBlank(line) ? least : Math.min(least, measureIndent(line))),
    Infinity,
  );
  return lines.map((line) => outdent(line, shared)).join('\n');
}
