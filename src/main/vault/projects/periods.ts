import { addDays, addMonths, weekdayOf } from '../../../shared/days.ts';
import type { COMPLETED_PRESETS } from '../../../shared/operations/vault/project-queries.ts';

type Preset = (typeof COMPLETED_PRESETS)[number];

/** The first and last day of a period. Weeks start on Sunday. */
export function periodOf(preset: Preset, today: string): [string, string] {
  const sunday = addDays(today, -weekdayOf(today));
  const firstOfMonth = `${today.slice(0, 8)}01`;
  const monthsIntoYear = Number(today.slice(5, 7)) - 1;
  const periods: Record<Preset, [string, string]> = {
    last_week: [addDays(sunday, -7), addDays(sunday, -1)],
    last_month: [addMonths(firstOfMonth, -1), addDays(firstOfMonth, -1)],
    week_to_date: [sunday, today],
    month_to_date: [firstOfMonth, today],
    quarter_to_date: [addMonths(firstOfMonth, -(monthsIntoYear % 3)), today],
    year_to_date: [addMonths(firstOfMonth, -monthsIntoYear), today],
  };
  return periods[preset];
}
