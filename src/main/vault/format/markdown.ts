// As much of Markdown's structure as a list needs: code fences and headings.

import { BULLET, readCheckbox } from '../../../shared/vault/checkbox.ts';
import { runWithoutPause, type Sliceable } from '../../platform/async/slices.ts';
import { isBlank, type Lines } from './lines.ts';

/** In characters. Each level of nesting costs a walk over the lines inside it. */
export const MAX_MARGIN_CHARS = 200;

const ITEM = new RegExp(String.raw`^[\s>]*${BULLET}\s`);
const FENCE = new RegExp(
  String.raw`^([\s>]{0,${MAX_MARGIN_CHARS}})(${BULLET}\s{1,${MAX_MARGIN_CHARS}})?(\`{3,}|~{3,})(.*)$`,
  's',
);

const TAB_STOP = 4;

export const columnAfter = (column: number, char: string): number =>
  column + (char === '\t' ? TAB_STOP - (column % TAB_STOP) : 1);

/** What comes before a line's text, as one character for each column: a quote mark or a space. */
const expandMargin = (margin: string) =>
  [...margin].reduce(
    (drawn, char) => drawn + (char === '>' ? char : ' '.repeat(columnAfter(drawn.length, char) - drawn.length)),
    '',
  );

/** A fence that is quoted more deeply than the opening one, or indented well past it, is part of the code. */
const isDeeper = (columns: string, opened: string) =>
  columns.length >= opened.length + TAB_STOP || columns.split('>').length > opened.split('>').length;

interface Fence {
  /** The line after the code, and after any closing fence. */
  end: number;
  /** Nothing ends it, so whatever is added to the file would be code too. */
  isEndless: boolean;
}

/**
 * The fenced block that opens on this line, if one does. Left open in a list item or a quote, it ends with that, as in
 * CommonMark. Code is often pasted unindented, so its closing fence is still looked for as far as the next checkbox.
 */
export function findFence(lines: Lines, start: number, isInItem: boolean): Fence | undefined {
  const [, margin = '', ownBullet = '', marks, info = ''] = FENCE.exec(lines.at(start)) ?? [];
  // Backticks later on the line make it inline code.
  if (!marks || (marks.startsWith('`') && info.includes('`'))) return undefined;
  const opened = expandMargin(margin + ownBullet);
  const inside = isInItem || ownBullet || margin.includes('>') ? opened : '';
  let end = start + 1;
  let hasLeft = false;
  for (let index = end; index < lines.length; index++) {
    const line = lines.at(index);
    const [, before = '', bullet, closer, rest] = FENCE.exec(line) ?? [];
    if (
      !bullet &&
      closer?.startsWith(marks) &&
      !rest?.trim() &&
      !isDeeper(expandMargin(before), opened.length < TAB_STOP ? inside : opened)
    )
      return { end: index + 1, isEndless: false };
    const textStart = line.search(/[^\s>]/);
    if (textStart < 0) continue;
    hasLeft ||= !expandMargin(line.slice(0, Math.min(textStart, inside.length))).startsWith(inside);
    if (!hasLeft) end = index + 1;
    else if (closer || readCheckbox(line)) break;
  }
  return { end, isEndless: inside === '' };
}

export const mayHaveFence = ({ text }: { text: string }): boolean => text.includes('```') || text.includes('~~~');

export const LINES_PER_STEP = 500;

type LineVisitor = (line: string, index: number) => void;

/** Visits the lines outside code, and returns where text can be added at the end without landing in any. */
export function* visitProseLines(lines: Lines, from: number, visit: LineVisitor): Sliceable<number> {
  const looksForFences = mayHaveFence(lines);
  let [isInItem, followsBlank] = [false, false];
  for (let index = from, count = 1; index < lines.length; count++) {
    const line = lines.at(index);
    let fence: Fence | undefined;
    if (looksForFences) {
      // An item lasts until a paragraph starts at the margin.
      if (!isInItem || (followsBlank && /^\S/.test(line))) isInItem = ITEM.test(line);
      followsBlank = isBlank(line);
      fence = findFence(lines, index, isInItem);
    }
    if (fence?.isEndless) return index;
    if (!fence) visit(line, index);
    index = fence?.end ?? index + 1;
    if (count % LINES_PER_STEP === 0) yield;
  }
  return lines.length;
}

export const forEachProseLine = (lines: Lines, from: number, visit: LineVisitor = () => {}): number =>
  runWithoutPause(visitProseLines(lines, from, visit));

/** The text of a `#` or `##` heading. */
export function readSectionHeading(line: string): { level: number; title: string } | undefined {
  const marks = /^ {0,3}(#{1,2})(?!\S)/.exec(line);
  if (!marks) return undefined;
  const title = line.slice(marks[0].length).trim().replace(/\s#+$/, '').trim();
  return { level: marks[1]?.length ?? 1, title };
}

/** Makes text show as it is inside a link's brackets. */
export const escapeLinkText = (text: string): string => text.replace(/[\\[\]`<>*_~]|&(?=#?\w+;)/g, '\\$&');
