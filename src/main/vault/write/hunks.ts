// A record of changed lines that can be applied again, or reversed, after other lines have moved.
import { BOM, endingOf, isBlank, type Lines, type Splice, withoutEnding } from '../format/lines.ts';
import { depthOf } from '../format/notes.ts';

export interface Hunk {
  /** Where `inserted` begins in the edited file. */
  at: number;
  /** Where `removed` began before. */
  was: number;
  /** Both with their line endings. */
  removed: string[];
  inserted: string[];
  /** The neighbouring lines, nearest first. */
  above: string[];
  below: string[];
  inFrontMatter: boolean;
}

const CONTEXT_LINES = 3;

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
  const ended = filled.map((piece, index) => (index === filled.length - 1 || endingOf(piece) ? piece : piece + ending));
  return (original.text.startsWith(BOM) ? BOM : '') + ended.join('');
}

export function hunksOf(original: Lines, result: Lines, merged: readonly Splice[], frontMatterLines: number): Hunk[] {
  let shift = 0;
  const hunks = merged.map(({ start: was, count, lines: inserted }): Hunk => {
    const at = was + shift;
    const end = at + inserted.length;
    shift += inserted.length - count;
    return {
      at,
      was,
      removed: original.rawSlice(was, was + count),
      inserted,
      above: result.slice(at - CONTEXT_LINES, at).reverse(),
      below: result.slice(end, end + CONTEXT_LINES),
      inFrontMatter: was < frontMatterLines,
    };
  });
  // Copied, since a slice of a string would keep the whole file in memory for as long as undo does.
  return structuredClone(hunks);
}

/** The same change, to be found where it has not been made yet. */
export const beforeItWasMade = (hunk: Hunk): Hunk => ({
  ...hunk,
  at: hunk.was,
  removed: hunk.inserted,
  inserted: hunk.removed,
});

function countMatching(expected: readonly string[], lineAt: (offset: number) => string | undefined): number {
  const differs = expected.findIndex((line, offset) => line !== lineAt(offset));
  return differs < 0 ? expected.length : differs;
}

/** Where the hunk's lines are now: among the most of their old neighbours, and nearest to `guess`. */
function locate(lines: Lines, hunk: Hunk, guess: number, frontMatterLines: number): number | undefined {
  const own = hunk.inserted.map(withoutEnding);
  const { above, below, inFrontMatter } = hunk;
  const [first, last] =
    own.length > 0
      ? [0, lines.length - own.length]
      : inFrontMatter
        ? [1, frontMatterLines - 1]
        : [frontMatterLines, lines.length];
  const centre = Math.max(first, Math.min(guess, last));
  let best: { at: number; score: number } | undefined;
  for (let distance = 0; centre - distance >= first || centre + distance <= last; distance++) {
    for (const at of new Set([centre + distance, centre - distance])) {
      if (at < first || at > last || countMatching(own, (offset) => lines.find(at + offset)) < own.length) continue;
      const fitsAbove = countMatching(above, (offset) => lines.find(at - 1 - offset));
      const fitsBelow = countMatching(below, (offset) => lines.find(at + own.length + offset));
      const endsAlike = below.length === CONTEXT_LINES || at + own.length + below.length === lines.length;
      if (fitsAbove === above.length && fitsBelow === below.length && endsAlike) return at;
      if (!best || fitsAbove + fitsBelow > best.score) best = { at, score: fitsAbove + fitsBelow };
    }
  }
  return best && (own.length > 0 ? best.at : pastDeeperLines(lines, best.at, hunk.removed[0] ?? ''));
}

/** A restored action must not take the notes that were written since below its neighbour. */
function pastDeeperLines(lines: Lines, from: number, restored: string): number {
  let at = from;
  while (!isBlank(lines.at(at)) && depthOf(lines.at(at)) > depthOf(restored)) at++;
  return at;
}

/** The splices that take the hunks back, or undefined if a line of theirs is no longer as they left it. */
export function reversal(lines: Lines, hunks: readonly Hunk[], frontMatterLines: number): Splice[] | undefined {
  const splices: Splice[] = [];
  let drift = 0;
  for (const hunk of hunks) {
    const start = locate(lines, hunk, hunk.at + drift, frontMatterLines);
    if (start === undefined) return undefined;
    drift = start - hunk.at;
    splices.push({ start, count: hunk.inserted.length, lines: hunk.removed });
  }
  splices.sort((a, b) => a.start - b.start || a.count - b.count);
  const overlaps = splices.some(({ start, count }, index) => start + count > (splices[index + 1]?.start ?? Infinity));
  return overlaps ? undefined : splices;
}
