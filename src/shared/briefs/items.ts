// How actions, projects and days read in a brief.
import { sortEarliestFirst } from '../collections.ts';
import { daysBetween, isDay } from '../days.ts';
import { formatCount, pluralize } from '../format-text.ts';
import type { BriefAction, DoneAction, DueItems } from '../operations/briefs.ts';
import type { OutlineItem } from './outline.ts';

const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** "Friday 6 March 2026". */
export function formatFullDay(day: string): string {
  const date = new Date(day);
  return `${WEEKDAYS[date.getUTCDay()]} ${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

const RELATIVE_DAYS: Record<number, string> = { [-1]: 'yesterday', 0: 'today', 1: 'tomorrow' };

/** "yesterday", "Fri 6 Mar" within half a year, else "6 Mar 2025". What is no date stays as it was written. */
export function formatShortDay(day: string, today: string): string {
  if (!isDay(day)) return day;
  const date = new Date(day);
  const distance = daysBetween(today, day);
  const words = `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]?.slice(0, 3)}`;
  return (
    RELATIVE_DAYS[distance] ??
    (Math.abs(distance) < 180
      ? `${WEEKDAYS[date.getUTCDay()]?.slice(0, 3)} ${words}`
      : `${words} ${date.getUTCFullYear()}`)
  );
}

const daysSince = (day: string, today: string): string => pluralize(daysBetween(day, today), 'day');

export const formatDue = (due: string, today: string): string =>
  isDay(due) && due < today ? `${daysSince(due, today)} late` : `due ${formatShortDay(due, today)}`;

export const describePriority = ({ priority }: Pick<BriefAction, 'priority'>) => priority && `${priority} priority`;

/** Where an open action is to be found. */
export const describeLocation = ({
  state,
  run,
  context,
}: Pick<BriefAction, 'state' | 'run' | 'context'>): string | null =>
  state === 'inbox' ? 'in the inbox' : run ? 'handed off' : context;

/** Projects and actions in one line of dates. */
export function dueItems({ projects, actions }: DueItems, when: (due: string) => string | undefined): OutlineItem[] {
  const all = [
    ...projects.map(({ title, area, due }) => ({ due, text: title, about: [`project in ${area}`] })),
    ...actions.map((action) => ({
      due: action.due,
      text: action.text,
      about: [describePriority(action), describeLocation(action), action.projectTitle],
    })),
  ];
  return sortEarliestFirst(all, ({ due }) => due).map(({ due, text, about }) => ({
    text,
    details: [due && when(due), ...about],
  }));
}

export function waitingItem({ text, run, date, due, projectTitle }: BriefAction, today: string): OutlineItem {
  const wait = run
    ? 'handed off'
    : date && (date < today ? `waiting ${daysSince(date, today)}` : 'waiting since today');
  return { text, details: [wait, due && formatDue(due, today), projectTitle] };
}

export const doneItem = (
  { text, completed, projectTitle, byAgent, report }: DoneAction,
  today: string,
): OutlineItem => ({
  text,
  details: [formatShortDay(completed, today), projectTitle, byAgent && 'by an agent'],
  report,
});

/** "3 overdue, 2 due today.", of the counts that are not zero. */
export function formatCounts(...parts: [count: number, words: string][]): string {
  const phrases = parts.flatMap(([count, words]) => (count > 0 ? `${formatCount(count)} ${words}` : []));
  return phrases.length > 0 ? `${phrases.join(', ')}.` : '';
}

export const countDue = ({ projects, actions }: DueItems): number => projects.length + actions.length;
