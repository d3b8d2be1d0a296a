import { Calendar } from 'lucide-react';
import { addDays, addMonths, readTypedDay } from '../../shared/days.ts';
import type { Choice } from '../palette/Chooser.tsx';
import { dayInFull, weekdayInFull } from '../ui/dates.ts';

const DAYS_AHEAD = 366;
const MOST_DAYS_SHOWN = 8;

/** `in 3 days` is `3d`, `next week` is `in a week`, and `next fri` the coming Friday. */
const inShort = (typed: string) =>
  typed
    .trim()
    .toLowerCase()
    .replace(/^(?:in )?(\d+) ?(?:(d)ays?|(w)eeks?)$/, '$1$2$3')
    .replace(/^next (?=week$|month$)/, 'in a ')
    .replace(/^next /, '');

/** The usual days, or those that fit what was typed: `fri`, `3d`, `mar 4`. */
export function dayChoices(typed: string, today: string): Choice<string>[] {
  const named = (title: string, value: string) => ({ value, title, detail: dayInFull(value, today), icon: Calendar });
  const dated = (value: string) => ({ value, title: dayInFull(value, today), icon: Calendar });
  const usual = [
    named('Today', today),
    named('Tomorrow', addDays(today, 1)),
    ...[2, 3, 4, 5, 6].map((ahead) => named(weekdayInFull(addDays(today, ahead)), addDays(today, ahead))),
    named('In a week', addDays(today, 7)),
    named('In a month', addMonths(today, 1)),
  ];
  const wanted = inShort(typed);
  const exact = readTypedDay(wanted, today);
  if (exact) return [usual.find(({ value }) => value === exact) ?? dated(exact)];

  const fits = ({ title }: Choice<string>) => {
    const words = title.toLowerCase().split(/[ ,]+/);
    return wanted
      .split(/[ ,]+/)
      .every((part) => words.some((word) => (/^\d/.test(part) ? word === part : word.startsWith(part))));
  };
  if (usual.some(fits)) return usual.filter(fits);
  const year = Array.from({ length: DAYS_AHEAD }, (_, ahead) => dated(addDays(today, ahead)));
  return year.filter(fits).slice(0, MOST_DAYS_SHOWN);
}
