import { splitLines } from '../../../shared/markdown.ts';

const FOLLOW_UP_TITLE = /\b(follow[- ]?ups?|next (steps|actions)|left (undone|to do|for you))\b/i;
/** A heading, or a line that serves as one. */
const HEADING_LINE = /^(#|\*\*.*\*\*:?$|.*:$)/;
const LIST_ITEM = /^([-*+]|\d+[.)]) /;

/** The line numbers, from 1, of the list items under a heading such as "Follow-ups" or "Next steps". */
export function findFollowUpLines(report: string): number[] {
  let inFollowUps = false;
  return splitLines(report).flatMap((rawLine, index) => {
    const line = rawLine.replace(/^(> ?)+/, '').trimEnd();
    if (LIST_ITEM.test(line)) return inFollowUps ? index + 1 : [];
    if (/^\S/.test(line) && HEADING_LINE.test(line)) inFollowUps = FOLLOW_UP_TITLE.test(line);
    return [];
  });
}
