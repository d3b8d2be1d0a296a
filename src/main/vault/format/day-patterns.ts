// Patterns that find the few lines that bear on some days, in far less time than it takes to read each line's words.
// They may match more lines than they should, but never fewer.

/** Matches the start of each day that is `day`, or differs from it first by a digit that `others` allows. */
function daysBeside(day: string, others: (digit: number) => string | false): string {
  const starts = [...day].flatMap((char, index) => {
    const digits = char !== '-' && others(Number(char));
    return digits ? `${day.slice(0, index)}[${digits}]` : [];
  });
  return `(?:${[day, ...starts].join('|')})`;
}

/** A line that was ticked on that day or later, by the date after its box or by a `✅`. Also for bytes read as Latin-1, in which that mark ends in 0x85. */
export const doneSince = (day: string): RegExp =>
  new RegExp(String.raw`[\]\x85✅][\s\x80-\xff\uFE0F]*${daysBeside(day, (digit) => digit < 9 && `${digit + 1}-9`)}`);

/** A line that is due, or deferred, no later than that day. */
export const datedUntil = (day: string): RegExp =>
  new RegExp(
    String.raw`(?:due:|defer:|(?:📅|📆|🗓|🛫)\uFE0F?\s*)${daysBeside(day, (digit) => digit > 0 && `0-${digit - 1}`)}`,
    'i',
  );
