// The lines that belong to an action: those below it that are indented more deeply.
import { isBlank, type Lines } from './lines.ts';
import { columnAfter, DEEPEST_MARGIN, fenceAt } from './markdown.ts';

export const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length);

export function depthOf(line: string): number {
  let column = 0;
  for (const char of indentOf(line.slice(0, DEEPEST_MARGIN))) column = columnAfter(column, char);
  return column;
}

/** Removes up to `columns` of indentation. */
function outdent(line: string, columns: number): string {
  const most = indentOf(line).length;
  let [column, taken] = [0, 0];
  while (column < columns && taken < most) column = columnAfter(column, line.charAt(taken++));
  return ' '.repeat(Math.max(0, column - columns)) + line.slice(taken);
}

/** The `>` marks that open a line, with what comes before and between them. */
const quoteOf = (line: string) => /^[\s>]*>/.exec(line)?.[0] ?? '';

const unquoted = (line: string, quote: string) => (line.startsWith(quote) ? line.slice(quote.length) : line);

/** The line after an action's notes. A blank line counts only where more notes follow it, as Markdown has it. */
export function endOfNotes(lines: Lines, index: number): number {
  const quote = quoteOf(lines.at(index));
  const depth = depthOf(unquoted(lines.at(index), quote));
  let end = index + 1;
  for (let next = end; next < lines.length; next = Math.max(next + 1, end)) {
    const line = lines.at(next);
    if (!line.startsWith(quote)) break;
    if (isBlank(unquoted(line, quote))) continue;
    if (depthOf(unquoted(line, quote)) <= depth) break;
    end = fenceAt(lines, next, true)?.end ?? next + 1;
  }
  return end;
}

/** The notes as they would stand below an action that is neither indented nor quoted. */
export function notesBelow(lines: Lines, index: number): string[] {
  const quote = quoteOf(lines.at(index));
  const depth = depthOf(unquoted(lines.at(index), quote));
  return lines.slice(index + 1, endOfNotes(lines, index)).map((line) => outdent(unquoted(line, quote), depth));
}

/** Notes as plain text, without the indentation that they share. */
export function notesAsText(lines: readonly string[]): string {
  const shared = lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, depthOf(line))), Infinity);
  return lines.map((line) => outdent(line, shared)).join('\n');
}
