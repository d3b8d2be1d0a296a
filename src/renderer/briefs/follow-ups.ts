import { splitLines } from '../../shared/markdown.ts';

const SUGGESTS = /\b(follow[- ]?ups?|next (steps|actions)|left (undone|to do|for you))\b/i;
/** A heading, or a line that serves as one. */
const LEADS_IN = /^(#|\*\*.*\*\*:?$|.*:$)/;
const ITEM = /^([-*+]|\d+[.)]) /;

/** The lines, from 1, on which an item starts in a list that an agent has headed as what is still to do. */
export function followUpLines(report: string): number[] {
  let suggesting = false;
  return splitLines(report).flatMap((written, index) => {
    const line = written.replace(/^(> ?)+/, '').trimEnd();
    if (ITEM.test(line)) return suggesting ? index + 1 : [];
    if (/^\S/.test(line) && LEADS_IN.test(line)) suggesting = SUGGESTS.test(line);
    return [];
  });
}
