import { Calendar } from 'lucide-react';
import { addDays, addMonths, readTypedDay } from '../../../shared/days.ts';
import type { Choice } from '../../ui/overlays/Chooser.tsx';
import { formatFullDay, formatWeekday } from '../../ui/time/dates.ts';

const DAYS_AHEAD = 366;
const MAX_CHOICES = 8;

/** `in 3 days` is `3d`, `next week` is `in a week`, and `next fri` the coming Friday. */
const normalizeTypedDay = (typed: string) =>
  typed
    .trim()
    .toLowerCase()
    .replace(/^(?:in )?(\d+) ?(?:(d)ays?|(w)eeks?)$/, '$1$2$3')
    .replace(/^next (?=week$|month$)/, 'in a ')
    .replace(/^next /, '');

/** The usual days, or those that fit what was typed: `fri`, `3d`, `mar 4`. */
export function getDayChoices(typed: string, today: string): Choice<string>[] {
  const named = (title: string, value: string) => ({
    value,
    title,
    detail: formatFullDay(value, today),
    icon: Calendar,
  });
  const dated = (value: string) => ({ value, title: formatFullDay(value, today), icon: Calendar });
  const common = [
    named('Today', today),
    named('Tomorrow', addDays(today, 1)),
    ...[2, 3, 4, 5, 6].map((ahead) => named(formatWeekday(addDays(today, ahead)), addDays(today, ahead))),
    named('In a week', addDays(today, 7)),
    named('In a month', addMonths(today, 1)),
  ];
  const wanted = normalizeTypedDay(typed);
  const exact = readTypedDay(wanted, today);
  if (exact) return [common.find(({ value }) => value === exact) ?? dated(exact)];

  const fits = ({ title }: Choice<string>) => {
    const words = title.toLowerCase().split(/[ ,]+/);
    return wanted
      .split(/[ ,]+/)
      .every((part) => words.some((word) => (/^\d/.test(part) ? word === part : word.startsWith(part))));
  };
  if (common.some(fits)) return common.filter(fits);
  const year = Array.from({ length: DAYS_AHEAD }, (_, ahead) => dated(addDays(today, ahead)));
  return year.filter(fits).slice(0, MAX_CHOICES);
}
