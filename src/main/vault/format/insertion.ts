// Where new actions go in a list.
import type { FrontMatter } from './front-matter.ts';
import { isBlank, type Lines, type Splice, skipBlanks } from './lines.ts';
import { forEachProseLine } from './markdown.ts';
import { indentOf } from './notes.ts';

/** Below the front matter, dropping blank lines there, or below the title if the body opens with one. */
export function insertAtTop(lines: Lines, { lineCount }: FrontMatter, fresh: string[]): Splice {
  const first = skipBlanks(lines, lineCount);
  const hasTitle = /^#\s/.test(lines.at(first));
  const next = hasTitle ? skipBlanks(lines, first + 1) : first;
  // Above an indented line, an action that was not indented would take that line for its own.
  const indent = indentOf(lines.at(next));
  const indented = fresh.map((line) => (isBlank(line) ? line : indent + line));
  if (hasTitle) return { start: next, count: 0, lines: indented };
  return { start: lineCount, count: lineCount > 0 ? first - lineCount : 0, lines: indented };
}

export function insertAtEnd(lines: Lines, { lineCount }: FrontMatter, fresh: string[]): Splice {
  return { start: forEachProseLine(lines, lineCount), count: 0, lines: fresh };
}
