// Making changes to lines, and leaving every other character as it was.
import { BOM, getLineEnding, type Lines, type Splice } from '../format/lines.ts';

/** In order, with splices that touch made one. They must not overlap. */
export function mergeSplices(splices: readonly Splice[]): Splice[] {
  const merged: Splice[] = [];
  for (const { start, count, lines } of splices.toSorted((a, b) => a.start - b.start || a.count - b.count)) {
    const last = merged.at(-1);
    if (last && start < last.start + last.count) throw new Error('Two edits of one file overlap');
    if (last && start === last.start + last.count) {
      last.count += count;
      for (const line of lines) last.lines.push(line);
    } else merged.push({ start, count, lines: [...lines] });
  }
  return merged;
}

/** The text after the splices, with `ending` added to any line that had none and is no longer the last. */
export function applySplices(original: Lines, merged: readonly Splice[], ending: string): string {
  const pieces: string[] = [];
  let copied = 0;
  for (const { start, count, lines } of merged) {
    pieces.push(original.source(copied, start));
    for (const line of lines) pieces.push(line);
    copied = start + count;
  }
  const filled = [...pieces, original.source(copied, original.length)].filter(Boolean);
  const ended = filled.map((piece, index) => {
    const next = filled[index + 1];
    if (next === undefined) return piece;
    const whole = getLineEnding(piece) ? piece : piece + ending;
    // A lone CR that came to stand above a blank line would join its LF, and the two lines would be one.
    return whole.endsWith('\r') && next.startsWith('\n') ? `${whole}\n` : whole;
  });
  return (original.text.startsWith(BOM) ? BOM : '') + ended.join('');
}
