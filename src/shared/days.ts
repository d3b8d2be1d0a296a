// Calendar days as `YYYY-MM-DD` text, which sorts as the days do. Sums run in UTC, where every day is equally long.
export const DAY_MS = 86_400_000;

const midnight = (day: string) => new Date(`${day}T00:00:00Z`);
const dayAt = (date: Date) => date.toISOString().slice(0, 10);

/** Whether `text` names a day that the calendar has. */
export function isDay(text: string): boolean {
  if (/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/.test(text)) return true;
  // Only the last days of a month need the calendar. Date rolls 30 February over into March.
  return /^\d{4}-\d\d-\d\d$/.test(text) && midnight(text).getUTCDate() === Number(text.slice(8));
}

/** The day that the user's wall calendar shows at `moment`. */
export const localDay = (moment: Date): string =>
  dayAt(new Date(Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate())));

export const addDays = (day: string, count: number): string =>
  dayAt(new Date(midnight(day).getTime() + count * DAY_MS));

/** A day past the end of the target month becomes its last. */
export function addMonths(day: string, count: number): string {
  const date = midnight(day);
  const dayOfMonth = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + count + 1, 0);
  date.setUTCDate(Math.min(dayOfMonth, date.getUTCDate()));
  return dayAt(date);
}

export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** Sunday is 0. */
export const weekdayOf = (day: string): number => midnight(day).getUTCDay();

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];

/** Reads `today`, `tomorrow`, a weekday (`fri`, `Friday`), `3d`, `2w` or a date. */
export function readTypedDay(typed: string, today: string): string | undefined {
  const word = typed.toLowerCase();
  if (isDay(word)) return word;
  if (word === 'today') return today;
  if (word === 'tomorrow') return addDays(today, 1);
  const span = /^\+?(\d{1,4})([dw])$/.exec(word);
  if (span) return addDays(today, Number(span[1]) * (span[2] === 'w' ? 7 : 1));
  const weekday = word.length < 3 ? -1 : WEEKDAYS.findIndex((name) => name.startsWith(word));
  return weekday < 0 ? undefined : addDays(today, (weekday - weekdayOf(today) + 7) % 7);
}
