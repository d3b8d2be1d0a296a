// Where new actions go in a list.
import type { FrontMatter } from './front-matter.ts';
import { isBlank, type Lines, type Splice, skipBlanks } from './lines.ts';
import { forEachProseLine } from './markdown.ts';
import { indentOf } from './notes.ts';
import { SECTION_HEADINGS, type Section, stateBelow } from './sections.ts';

/** Above an indented line, an action that was not indented would take that line for its own. */
const indentedLike = (next: string, fresh: string[]) =>
  fresh.map((line) => (isBlank(line) ? line : indentOf(next) + line));

/** Below the front matter, dropping blank lines there, or below the title if the body opens with one. */
export function insertAtTop(lines: Lines, { lineCount }: FrontMatter, fresh: string[]): Splice {
  const first = skipBlanks(lines, lineCount);
  const hasTitle = /^#\s/.test(lines.at(first));
  const next = hasTitle ? skipBlanks(lines, first + 1) : first;
  const indented = indentedLike(lines.at(next), fresh);
  if (hasTitle) return { start: next, count: 0, lines: indented };
  return { start: lineCount, count: lineCount > 0 ? first - lineCount : 0, lines: indented };
}

export function insertAtEnd(lines: Lines, { lineCount }: FrontMatter, fresh: string[]): Splice {
  return { start: forEachProseLine(lines, lineCount), count: 0, lines: fresh };
}

/** At the top of the section, which is added at the end if the list no longer has it. */
export function insertInSection(lines: Lines, { lineCount }: FrontMatter, fresh: string[], section: Section): Splice {
  let heading: number | undefined;
  const end = forEachProseLine(lines, lineCount, (line, index) => {
    // An indented heading may be a note, and leave with its action in this very edit.
    if (line.startsWith('#') && stateBelow(line) === section) heading ??= index;
  });
  if (heading === undefined) return { start: end, count: 0, lines: ['', SECTION_HEADINGS[section]].concat(fresh) };
  const next = skipBlanks(lines, heading + 1);
  const isEmpty = next === lines.length || stateBelow(lines.at(next)) !== undefined;
  return { start: isEmpty ? heading + 1 : next, count: 0, lines: indentedLike(lines.at(next), fresh) };
}
