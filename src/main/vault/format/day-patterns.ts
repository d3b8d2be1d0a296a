// Patterns that find the few lines that bear on some days, in far less time than it takes to read each line's words.
// They may match more lines than they should, but never fewer.
import { dateMarkPattern } from '../../../shared/vault/words.ts';

/** Matches the start of each day that is `day`, or differs from it first by a digit that `others` allows. */
function dayRangePattern(day: string, others: (digit: number) => string | false): string {
  const starts = [...day].flatMap((char, index) => {
    const digits = char !== '-' && others(Number(char));
    return digits ? `${day.slice(0, index)}[${digits}]` : [];
  });
  return `(?:${[day, ...starts].join('|')})`;
}

/** A line that was ticked on that day or later, by the date after its box or by a `✅`. Also for bytes read as Latin-1, in which that mark ends in 0x85. */
export const doneSincePattern = (day: string): RegExp =>
  new RegExp(
    String.raw`[\]\x85✅][\s\x80-\xff\uFE0F]*${dayRangePattern(day, (digit) => digit < 9 && `${digit + 1}-9`)}`,
  );

/** A line that is due, or deferred, no later than that day. */
export const datedUntilPattern = (day: string): RegExp =>
  new RegExp(dateMarkPattern(['due', 'defer']) + dayRangePattern(day, (digit) => digit > 0 && `0-${digit - 1}`), 'i');
