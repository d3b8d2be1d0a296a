// The morning brief's notification.
import { localDay } from '../../../shared/days.ts';
import { links } from '../../../shared/links.ts';
import type { DueItems, Today } from '../../../shared/operations/briefs.ts';
import type { Notice, NoticeContext } from './notices.ts';

/** A machine that was off or asleep at the time gets it later that day. */
export const isBriefDue = ({ preferences, muted }: NoticeContext, now: Date, briefedOn?: string): boolean =>
  preferences.notify_brief && !muted && briefedOn !== localDay(now) && now.toTimeString() >= preferences.brief_time;

/** It shows only counts, so the `hide_titles` preference does not apply. */
export function buildMorningNotice({ needsYou, overdue, dueToday, followUp, inbox }: Today): Notice {
  const countItems = ({ projects, actions }: DueItems) => projects.length + actions.length;
  const counts = {
    'waiting for you': needsYou.length,
    late: countItems(overdue),
    'due today': countItems(dueToday),
    'to follow up': followUp.length,
    'in the inbox': inbox,
  };
  const parts = Object.entries(counts).flatMap(([label, count]) => (count > 0 ? `${count} ${label}` : []));
  return { title: "Today's brief", body: parts.join(', ') || 'Nothing is due.', link: links.briefNow('daily') };
}
