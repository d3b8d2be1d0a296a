// Where new actions go in a list.

import type { SpecialState } from '../../../shared/vault/lists.ts';
import type { FrontMatter } from './front-matter.ts';
import { isBlank, type Lines, type Splice, skipBlanks } from './lines.ts';
import { forEachProseLine } from './markdown.ts';
import { getIndent } from './notes.ts';
import { readHeadingState, SECTION_HEADINGS } from './sections.ts';

/** Above an indented line, an action that was not indented would take that line for its own. */
const indentLike = (next: string, newLines: string[]) =>
  newLines.map((line) => (isBlank(line) ? line : getIndent(next) + line));

/** Below the front matter, dropping blank lines there, or below the title if the body opens with one. */
export function insertAtTop(lines: Lines, { lineCount }: FrontMatter, newLines: string[]): Splice {
  const first = skipBlanks(lines, lineCount);
  const hasTitle = /^#\s/.test(lines.at(first));
  const next = hasTitle ? skipBlanks(lines, first + 1) : first;
  const indented = indentLike(lines.at(next), newLines);
  if (hasTitle) return { start: next, count: 0, lines: indented };
  return { start: lineCount, count: lineCount > 0 ? first - lineCount : 0, lines: indented };
}

export function insertAtEnd(lines: Lines, { lineCount }: FrontMatter, newLines: string[]): Splice {
  return { start: forEachProseLine(lines, lineCount), count: 0, lines: newLines };
}

/** At the top of the section, which is added at the end if the list no longer has it. */
export function insertInSection(
  lines: Lines,
  { lineCount }: FrontMatter,
  newLines: string[],
  section: SpecialState,
): Splice {
  let heading: number | undefined;
  const end = forEachProseLine(lines, lineCount, (line, index) => {
    // An indented heading may be a note, and leave with its action in this very edit.
    if (line.startsWith('#') && readHeadingState(line) === section) heading ??= index;
  });
  if (heading === undefined) return { start: end, count: 0, lines: ['', SECTION_HEADINGS[section]].concat(newLines) };
  const next = skipBlanks(lines, heading + 1);
  const isEmpty = next === lines.length || readHeadingState(lines.at(next)) !== undefined;
  return { start: isEmpty ? heading + 1 : next, count: 0, lines: indentLike(lines.at(next), newLines) };
}
