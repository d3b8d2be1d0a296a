// A code fence that is left open ends where its surroundings do, so an edit beside it can change what counts as code.

import { readCheckbox } from '../../../shared/vault/checkbox.ts';
import { readFrontMatter } from '../format/front-matter.ts';
import type { Lines, Splice } from '../format/lines.ts';
import { forEachProseLine, mayHaveFence } from '../format/markdown.ts';

function markProseLines(lines: Lines): Uint8Array {
  const marks = new Uint8Array(lines.length);
  forEachProseLine(lines, readFrontMatter(lines.text).lineCount, (_, index) => {
    marks[index] = 1;
  });
  return marks;
}

/** The first checkbox that the splices leave alone, and yet move into code or out of it. */
export function findFenceCrossing(before: Lines, after: Lines, merged: readonly Splice[]): number | undefined {
  if (![before, after].some(mayHaveFence)) return undefined;
  const [was, is] = [markProseLines(before), markProseLines(after)];
  let [index, shift] = [0, 0];
  for (const { start, count, lines } of [...merged, { start: before.length, count: 0, lines: [] }]) {
    for (; index < start; index++) if (was[index] !== is[index + shift] && readCheckbox(before.at(index))) return index;
    index += count;
    shift += lines.length - count;
  }
  return undefined;
}
