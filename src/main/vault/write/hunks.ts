// A record of changed lines that can be applied again, or reversed, after other lines have moved.
import { isBlank, type Splice, withoutEnding } from '../format/lines.ts';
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

export function applySplices(original: readonly string[], merged: readonly Splice[], frontMatterLines: number) {
  const result: string[] = [];
  let copied = 0;
  const copyUpTo = (end: number) => {
    while (copied < end) result.push(original[copied++] ?? '');
  };
  const placed = merged.map(({ start, count, lines }) => {
    copyUpTo(start);
    const at = result.length;
    for (const line of lines) result.push(line);
    copied += count;
    return { at, was: start, removed: original.slice(start, copied), inserted: lines };
  });
  copyUpTo(original.length);

  const hunks = placed.map((hunk): Hunk => {
    const end = hunk.at + hunk.inserted.length;
    const above = result
      .slice(Math.max(0, hunk.at - CONTEXT_LINES), hunk.at)
      .map(withoutEnding)
      .reverse();
    const below = result.slice(end, end + CONTEXT_LINES).map(withoutEnding);
    // Copied, since a slice of a string would keep the whole file in memory for as long as undo does.
    return { ...structuredClone({ ...hunk, above, below }), inFrontMatter: hunk.was < frontMatterLines };
  });
  return { result, hunks };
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
function locate(lines: readonly string[], hunk: Hunk, guess: number, frontMatterLines: number): number | undefined {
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
      if (at < first || at > last || countMatching(own, (offset) => lines[at + offset]) < own.length) continue;
      const fitsAbove = countMatching(above, (offset) => lines[at - 1 - offset]);
      const fitsBelow = countMatching(below, (offset) => lines[at + own.length + offset]);
      const endsAlike = below.length === CONTEXT_LINES || at + own.length + below.length === lines.length;
      if (fitsAbove === above.length && fitsBelow === below.length && endsAlike) return at;
      if (!best || fitsAbove + fitsBelow > best.score) best = { at, score: fitsAbove + fitsBelow };
    }
  }
  return best && (own.length > 0 ? best.at : pastDeeperLines(lines, best.at, hunk.removed[0] ?? ''));
}

/** A restored action must not take the notes that were written since below its neighbour. */
function pastDeeperLines(lines: readonly string[], from: number, restored: string): number {
  let at = from;
  while (!isBlank(lines[at] ?? '') && depthOf(lines[at] ?? '') > depthOf(restored)) at++;
  return at;
}

/** The splices that take the hunks back, or undefined if a line of theirs is no longer as they left it. */
export function reversal(
  lines: readonly string[],
  hunks: readonly Hunk[],
  frontMatterLines: number,
): Splice[] | undefined {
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
