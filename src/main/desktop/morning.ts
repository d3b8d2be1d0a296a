// The morning brief's notification.
import { localDay } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import type { Due, Today } from '../../shared/operations/briefs.ts';
import type { Circumstances, Notice } from './notices.ts';

/** A machine that was off or asleep at the time gets it later that day. */
export const isBriefDue = ({ preferences, muted }: Circumstances, now: Date, briefedOn?: string): boolean =>
  preferences.notify_brief && !muted && briefedOn !== localDay(now) && now.toTimeString() >= preferences.brief_time;

/** Counts only, so there is no title to hide. */
export function morningNotice({ needsYou, overdue, dueToday, followUp, inbox }: Today): Notice {
  const size = ({ projects, actions }: Due) => projects.length + actions.length;
  const counts = {
    'waiting for you': needsYou.length,
    late: size(overdue),
    'due today': size(dueToday),
    'to follow up': followUp.length,
    'in the inbox': inbox,
  };
  const parts = Object.entries(counts).flatMap(([words, count]) => (count > 0 ? `${count} ${words}` : []));
  return { title: "Today's brief", body: parts.join(', ') || 'Nothing is due.', link: links.briefNow('daily') };
}
