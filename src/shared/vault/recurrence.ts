import { addDays, addMonths, daysBetween, isDay } from '../days.ts';
import { TarmacError } from '../errors.ts';
import type { LineParts } from './line.ts';

/** The dates of a recurring action's successor, by the rules of todo.txt. Undefined if it does not recur. */
export function successorDates(
  { rec, due, defer }: LineParts,
  completed: string,
): { due: string; defer?: string } | undefined {
  if (!rec) return undefined;
  const from = rec.startsWith('+') ? (due ?? completed) : completed;
  const unit = rec.at(-1);
  const count = Number.parseInt(rec, 10) * (unit === 'w' ? 7 : unit === 'y' ? 12 : 1);
  const next = unit === 'd' || unit === 'w' ? addDays(from, count) : addMonths(from, count);
  const nextDefer = isDay(next) && defer ? addDays(next, daysBetween(due ?? defer, defer)) : undefined;
  if (isDay(next) && isDay(nextDefer ?? next)) return { due: next, defer: nextDefer };
  throw new TarmacError(
    'invalid_input',
    `rec:${rec} after ${from} gives a date past the year 9999, or before the year 0`,
  );
}
