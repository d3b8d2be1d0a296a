import { useSyncExternalStore } from 'react';
import { daysBetween, isDay, localDay } from '../../../shared/days.ts';
import { pluralize } from '../../../shared/format-text.ts';

const createFormat = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat('en', { ...options, timeZone: 'UTC' });
const WEEKDAY = createFormat({ weekday: 'short' });
const THIS_YEAR = createFormat({ month: 'short', day: 'numeric' });
const ANY_YEAR = createFormat({ dateStyle: 'medium' });
const WHOLE_WEEKDAY = createFormat({ weekday: 'long' });
const IN_FULL = {
  short: createFormat({ weekday: 'short', month: 'short', day: 'numeric' }),
  long: createFormat({ weekday: 'long', month: 'long', day: 'numeric' }),
};
const RELATIVE_DAYS: Record<number, string> = { [-1]: 'Yesterday', 0: 'Today', 1: 'Tomorrow' };

const HALF_YEAR_DAYS = 182;

const needsNoYear = (day: string, today: string) =>
  day.slice(0, 4) === today.slice(0, 4) || Math.abs(daysBetween(today, day)) < HALF_YEAR_DAYS;

/** "Today", "Fri", "Mar 4". An invalid date is returned as it is. */
export function formatDay(day: string, today: string): string {
  if (!isDay(day)) return day;
  const ahead = daysBetween(today, day);
  const words = ahead > 0 && ahead < 7 ? WEEKDAY : needsNoYear(day, today) ? THIS_YEAR : ANY_YEAR;
  return RELATIVE_DAYS[ahead] ?? words.format(new Date(day));
}

/** Like `formatDay`, in lower case for the middle of a sentence. */
export const formatDayInSentence = (day: string, today: string): string =>
  formatDay(day, today).replace(/^(Yesterday|Today|Tomorrow)$/, (word) => word.toLowerCase());

/** "Fri, Mar 4", with the year if that could be in doubt. */
export function formatFullDay(day: string, today: string, length: keyof typeof IN_FULL = 'short'): string {
  if (!isDay(day)) return day;
  return IN_FULL[length].format(new Date(day)) + (needsNoYear(day, today) ? '' : `, ${day.slice(0, 4)}`);
}

export const formatWeekday = (day: string): string => WHOLE_WEEKDAY.format(new Date(day));

export function formatDue(day: string, today: string): { words: string; late: boolean } {
  const late = isDay(day) && day < today;
  return { words: late ? `${pluralize(daysBetween(day, today), 'day')} late` : formatDay(day, today), late };
}

export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (seconds < 60) return seconds < 1 ? '<1 s' : `${seconds} s`;
  if (minutes < 60) return `${minutes} min`;
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days`;
}

const listeners = new Set<() => void>();
let ticker: ReturnType<typeof setInterval> | undefined;

function subscribeToClock(listener: () => void): () => void {
  if (listeners.size === 0) {
    ticker = setInterval(() => {
      for (const tick of listeners) tick();
    }, 1000);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(ticker);
  };
}

/** Reads the clock every second, and renders the component again only when the result changes. */
export const useClock = (read: (now: Date) => string): string =>
  useSyncExternalStore(subscribeToClock, () => read(new Date()));

/** For a handler. A component has `useToday`, which draws it again at midnight. */
export const getToday = (): string => localDay(new Date());

export const useToday = (): string => useClock(localDay);
