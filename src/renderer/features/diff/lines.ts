import { parsePatch } from 'diff';

export interface DiffLine {
  /** `@` opens a hunk, and `\` is git's remark on the line before. */
  sign: '+' | '-' | ' ' | '@' | '\\';
  text: string;
  /** Its place among the lines of the patch. */
  index: number;
  old?: number;
  new?: number;
}

export function parsePatchLines(patch: string): DiffLine[] {
  const lines: DiffLine[] = [];
  const add = (line: Omit<DiffLine, 'index'>) => lines.push({ ...line, index: lines.length });
  for (const hunk of parsePatch(patch).flatMap(({ hunks }) => hunks)) {
    let { oldStart: old, newStart: next } = hunk;
    if (old > 1 || lines.length > 0) add({ sign: '@', text: `Line ${next}` });
    for (const line of hunk.lines) {
      const sign = (line[0] ?? ' ') as DiffLine['sign'];
      add({
        sign,
        text: line.slice(1),
        old: sign === ' ' || sign === '-' ? old++ : undefined,
        new: sign === ' ' || sign === '+' ? next++ : undefined,
      });
    }
  }
  return lines;
}

/** Each removed line beside the one that took its place. Any other line stands on both sides. */
export function pairSideBySide(lines: readonly DiffLine[]): (DiffLine | undefined)[][] {
  const rows: (DiffLine | undefined)[][] = [];
  /** The first row that has a removed line and nothing beside it. */
  let firstUnpaired = 0;
  for (const line of lines) {
    if (line.sign === '-') rows.push([line, undefined]);
    else if (line.sign === '+' && firstUnpaired < rows.length) rows[firstUnpaired++]?.splice(1, 1, line);
    else firstUnpaired = rows.push(line.sign === '+' ? [undefined, line] : [line, line]);
  }
  return rows;
}
