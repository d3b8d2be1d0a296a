// As much of Markdown's structure as a list needs: code fences, headings and checkboxes.
import type { Lines } from './lines.ts';

const BULLET = String.raw`(?:[-*+]|\d{1,9}[.)])`;
const FENCE = new RegExp(String.raw`^[\s>]*(${BULLET}\s+)?(\`{3,}|~{3,})(.*)$`, 's');
// Text pasted from a web page may have a no-break space inside the box too.
const CHECKBOX = new RegExp(String.raw`^([\s>]*)${BULLET}\s+\[([\s/xX-])\]\s+(?=\S)`);

/** Lines `start` up to `end` are code, the fences included. One that never closes runs to the last line. */
export interface Fence {
  start: number;
  end: number;
  isClosed: boolean;
}

/** The fenced block that opens on this line, if one does. */
export function fenceAt(lines: Lines, start: number): Fence | undefined {
  const [, , marks, info = ''] = FENCE.exec(lines.at(start)) ?? [];
  // Backticks later on the line make it inline code.
  if (!marks || (marks.startsWith('`') && info.includes('`'))) return undefined;
  for (let index = start + 1; index < lines.length; index++) {
    const [, bullet, closer, rest] = FENCE.exec(lines.at(index)) ?? [];
    if (!bullet && closer?.startsWith(marks) && !rest?.trim()) return { start, end: index + 1, isClosed: true };
  }
  return { start, end: lines.length, isClosed: false };
}

/** Visits the lines outside code, and returns where text can be added at the end without landing in any. */
export function forEachProseLine(
  lines: Lines,
  from: number,
  visit: (line: string, index: number) => void = () => {},
): number {
  for (let index = from; index < lines.length; ) {
    const fence = fenceAt(lines, index);
    if (fence && !fence.isClosed) return index;
    if (!fence) visit(lines.at(index), index);
    index = fence?.end ?? index + 1;
  }
  return lines.length;
}

/** The text of a `#` or `##` heading. */
export function sectionHeading(line: string): { level: number; title: string } | undefined {
  const marks = /^ {0,3}(#{1,2})(?!\S)/.exec(line);
  if (!marks) return undefined;
  const title = line.slice(marks[0].length).trim().replace(/\s#+$/, '').trim();
  return { level: marks[1]?.length ?? 1, title };
}

export interface Checkbox {
  mark: 'open' | 'done' | 'dropped';
  /** Indentation and quote marks. */
  margin: string;
  /** The bullet and the box, with the space after them. */
  box: string;
  /** All that follows. */
  body: string;
}

export function readCheckbox(line: string): Checkbox | undefined {
  const [whole, margin = '', inside] = CHECKBOX.exec(line) ?? [];
  if (!whole) return undefined;
  const mark = inside === 'x' || inside === 'X' ? 'done' : inside === '-' ? 'dropped' : 'open';
  return { mark, margin, box: whole.slice(margin.length), body: line.slice(whole.length) };
}

/** Makes text show as it is inside a link's brackets. */
export const escapeInline = (text: string): string => text.replace(/[\\[\]`<>*_~]|&(?=#?\w+;)/g, '\\$&');
