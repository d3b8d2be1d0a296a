// Which actions call for attention on a day. The daily brief and the Today screen go by the same rules.
import { addDays } from '../days.ts';
import type { Action } from './action.ts';

const FOLLOW_UP_DAYS = 7;

/** Deferred until today, or until earlier and still on the deferred list. */
export const isBackOn =
  (today: string) =>
  ({ defer, state }: Action): boolean =>
    defer === today || (defer !== null && defer < today && state === 'deferred');

/** Awaited from a person for a week or more. */
export function needsFollowUpOn(today: string): (action: Action) => boolean {
  const longAgo = addDays(today, -FOLLOW_UP_DAYS);
  return ({ state, run, date, defer }) =>
    state === 'waiting' && !run && date !== null && date <= longAgo && (defer ?? today) <= today;
}
