// A record of changed lines that can be applied again, or reversed, after other lines have moved.
import { sum } from '../../../shared/collections.ts';
import { readCheckbox } from '../../../shared/vault/checkbox.ts';
import { isBlank, type Lines, type Splice, skipBlanks, stripLineEnding } from '../format/lines.ts';
import { measureIndent } from '../format/notes.ts';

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
  /** `twinCount` of `inserted` in the edited file, and of `removed` before. */
  twins: number;
  twinsWere: number;
}

const CONTEXT_LINES = 3;
const MAX_CONTEXT_LINE_CHARS = 100_000;

// Each hunk is looked for in a bounded number of places, since one edit can have tens of thousands.
const NEARBY_LINES = 8;
const MAX_LANDMARK_COPIES = 16;

type Positions = Map<string, number[]>;

/** Where each of the wanted lines is in the file. */
function findPositions(lines: Lines, wanted: readonly string[]): Positions {
  const positions: Positions = new Map(wanted.map((line) => [stripLineEnding(line), []]));
  for (let index = 0; index < lines.length; index++) positions.get(lines.at(index))?.push(index);
  return positions;
}

/** Most edits have a line or two with no twin, which a search of the text shows sooner than a walk of its lines. */
function findTwinPositions(lines: Lines, own: readonly string[]): Positions {
  const repeats = (line: string) => lines.text.includes(line, lines.text.indexOf(line) + 1);
  return own.length > CONTEXT_LINES || own.map(stripLineEnding).some(repeats) ? findPositions(lines, own) : new Map();
}

const countCopies = (own: readonly string[], positions: Positions) =>
  own.filter((line) => !isBlank(line)).map((line) => positions.get(stripLineEnding(line))?.length ?? 0);

/** How many lines are like these, or 0 if one of them is unique, so that nothing can be mistaken for them. */
function twinCount(own: readonly string[], positions: Positions): number {
  const copies = countCopies(own, positions);
  return copies.includes(1) ? 0 : sum(copies);
}

/** The journal and each step of undo would hold a copy of a line of pasted data, so it gives way to what no line is. */
const asContext = (neighbours: string[]) =>
  neighbours.map((line) => (line.length > MAX_CONTEXT_LINE_CHARS ? '\n' : line));

export function buildHunks(
  original: Lines,
  result: Lines,
  merged: readonly Splice[],
  frontMatterLines: number,
): Hunk[] {
  const before = findTwinPositions(
    original,
    merged.flatMap(({ start, count }) => original.rawSlice(start, start + count)),
  );
  const after = findTwinPositions(
    result,
    merged.flatMap(({ lines }) => lines),
  );
  let shift = 0;
  const hunks = merged.map(({ start: was, count, lines: inserted }): Hunk => {
    const at = was + shift;
    const end = at + inserted.length;
    const removed = original.rawSlice(was, was + count);
    shift += inserted.length - count;
    return {
      at,
      was,
      removed,
      inserted,
      above: asContext(result.slice(at - CONTEXT_LINES, at).reverse()),
      below: asContext(result.slice(end, end + CONTEXT_LINES)),
      inFrontMatter: was < frontMatterLines,
      twins: twinCount(inserted, after),
      twinsWere: twinCount(removed, before),
    };
  });
  // Copied, since a slice of a string would keep the whole file in memory for as long as undo does.
  return structuredClone(hunks);
}

/** The same change, to be found where it has not been made yet. */
export const invertHunk = (hunk: Hunk): Hunk => ({
  ...hunk,
  at: hunk.was,
  removed: hunk.inserted,
  inserted: hunk.removed,
  twins: hunk.twinsWere,
});

function countMatching(expected: readonly string[], lineAt: (offset: number) => string | undefined): number {
  const differs = expected.findIndex((line, offset) => line !== lineAt(offset));
  return differs < 0 ? expected.length : differs;
}

/** Where the hunk may be, nearest to `centre` first: close by, or wherever one of its rarer lines or neighbours is. */
function candidatePositions({ above, inserted, below }: Hunk, positions: Positions, centre: number): number[] {
  const nearby = Array.from({ length: 2 * NEARBY_LINES + 1 }, (_, offset) => centre + offset - NEARBY_LINES);
  const byLandmark = (line: string, offset: number) => {
    const found = positions.get(stripLineEnding(line)) ?? [];
    return found.length > MAX_LANDMARK_COPIES ? [] : found.map((index) => index - offset);
  };
  const places = nearby.concat(
    above.flatMap((line, offset) => byLandmark(line, -1 - offset)),
    inserted.slice(0, CONTEXT_LINES).flatMap(byLandmark),
    below.flatMap((line, offset) => byLandmark(line, inserted.length + offset)),
  );
  return [...new Set(places)].sort((a, b) => Math.abs(a - centre) - Math.abs(b - centre) || b - a);
}

/** Where the hunk's lines are now: among the most of their old neighbours, and nearest to `guess`. */
function locateHunk(
  lines: Lines,
  positions: Positions,
  hunk: Hunk,
  guess: number,
  frontMatterLines: number,
): number | undefined {
  const own = hunk.inserted.map(stripLineEnding);
  const { above, below, inFrontMatter } = hunk;
  // The twin that is gone may be the hunk's own. Only neighbours that are all in place, and no twins, rule that out.
  const hasLostTwin = sum(countCopies(own, positions)) < hunk.twins;
  if (hasLostTwin && [...above, ...below].some((line) => !isBlank(line) && own.includes(line))) return undefined;
  const [first, last] =
    own.length > 0
      ? [0, lines.length - own.length]
      : inFrontMatter
        ? [1, frontMatterLines - 1]
        : [frontMatterLines, lines.length];
  let best: { at: number; score: number } | undefined;
  for (const at of candidatePositions(hunk, positions, Math.max(first, Math.min(guess, last)))) {
    if (at < first || at > last || countMatching(own, (offset) => lines.find(at + offset)) < own.length) continue;
    const fitsAbove = countMatching(above, (offset) => lines.find(at - 1 - offset));
    const fitsBelow = countMatching(below, (offset) => lines.find(at + own.length + offset));
    const endsAlike = below.length === CONTEXT_LINES || at + own.length + below.length === lines.length;
    if (fitsAbove === above.length && fitsBelow === below.length && endsAlike) return at;
    if (!best || fitsAbove + fitsBelow > best.score) best = { at, score: fitsAbove + fitsBelow };
  }
  if (!best || hasLostTwin) return undefined;
  return own.length > 0 ? best.at : skipDeeperLines(lines, best.at, hunk.removed[0] ?? '');
}

/** Whether taking the hunk's actions away would leave a note, written since, to the action above. */
function wouldOrphanNote(lines: Lines, { inserted, removed, below }: Hunk, at: number): boolean {
  const action = inserted.find((line) => readCheckbox(line));
  const isRewording = inserted.length === 1 && removed.length === 1 && !isBlank(removed[0] ?? '');
  if (!action || isRewording) return false;
  const next = lines.at(skipBlanks(lines, at + inserted.length));
  return measureIndent(next) > measureIndent(action) && next !== below.find((line) => !isBlank(line));
}

/** A restored action must not take the notes that were written since below its neighbour. */
function skipDeeperLines(lines: Lines, from: number, restored: string): number {
  let at = from;
  while (!isBlank(lines.at(at)) && measureIndent(lines.at(at)) > measureIndent(restored)) at++;
  return at;
}

/** The splices that take the hunks back, or undefined if a line of theirs is no longer as they left it. */
export function planHunkReversal(lines: Lines, hunks: readonly Hunk[], frontMatterLines: number): Splice[] | undefined {
  const splices: Splice[] = [];
  const positions = findPositions(
    lines,
    hunks.flatMap(({ above, inserted, below }) => above.concat(inserted, below)),
  );
  let drift = 0;
  for (const hunk of hunks) {
    const start = locateHunk(lines, positions, hunk, hunk.at + drift, frontMatterLines);
    if (start === undefined || wouldOrphanNote(lines, hunk, start)) return undefined;
    drift = start - hunk.at;
    splices.push({ start, count: hunk.inserted.length, lines: hunk.removed });
  }
  splices.sort((a, b) => a.start - b.start || a.count - b.count);
  const overlaps = splices.some(({ start, count }, index) => start + count > (splices[index + 1]?.start ?? Infinity));
  return overlaps ? undefined : splices;
}
