import { sum } from '../../../shared/collections.ts';
import { KB } from '../../../shared/limits.ts';

const MAX_LENGTH = 200 * KB;
const MAX_MARKS = 3000;
const TOO_DEEP = /^(?:[ \t]{0,3}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){40}/m;
const BETWEEN_BLOCKS = /\n[ \t\r]*\n|\n[-*+] /;

/** The parser's time grows with the square of a paragraph's marks, and of its depth in quotes and lists. */
export function isQuickToParse(text: string): boolean {
  if (text.length > MAX_LENGTH || TOO_DEEP.test(text)) return false;
  const marks = text.split(BETWEEN_BLOCKS).map((block) => block.match(/[[\]*_~`]/g)?.length ?? 0);
  return Math.sqrt(sum(marks.map((count) => count ** 2))) <= MAX_MARKS;
}
