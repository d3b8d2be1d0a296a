import {
  countDue,
  doneItem,
  dueItems,
  formatCounts,
  formatDue,
  formatFullDay,
  formatShortDay,
  waitingItem,
} from '../../shared/briefs/items.ts';
import type { BriefOutline } from '../../shared/briefs/outline.ts';
import { sortEarliestFirst } from '../../shared/collections.ts';
import { addDays, daysBetween, weekdayOf } from '../../shared/days.ts';
import { pluralize } from '../../shared/format-text.ts';
import { escapeInline } from '../../shared/markdown.ts';
import { selectDue } from '../../shared/vault/rules.ts';
import { summarizeAgentWork } from './agent-work.ts';
import { readPeriod } from './period.ts';
import { type BriefSources, describeRunsProblem, describeVaultProblem, listProjects } from './sources.ts';

const DAYS_BACK = 7;
const DAYS_AHEAD = 14;
const MAX_SHOWN = 15;

/** As `2026-W53`. A week starts on Monday, and belongs to the year of its Thursday. */
export function isoWeek(day: string): string {
  const thursday = addDays(day, 3 - ((weekdayOf(day) + 6) % 7));
  const year = thursday.slice(0, 4);
  return `${year}-W${String(Math.floor(daysBetween(`${year}-01-01`, thursday) / 7) + 1).padStart(2, '0')}`;
}

const lastReview = (days: number | null) =>
  days === null ? 'never reviewed' : `reviewed ${pluralize(days, 'day')} ago`;

async function dueForReview(sources: BriefSources) {
  const interval = { days_threshold: sources.vault.reviewDays() };
  const { projects_needing_review: projects } = await sources.ask('list_projects_needing_review', interval);
  const { actions_needing_review: lists } = await sources.ask('list_actions_needing_review', interval);
  const items = projects.map(({ title, area, folder, days_since_review: days }) => ({
    text: title,
    details: [lastReview(days), area, folder === 'incubator' && 'in the incubator'],
  }));
  const names = lists.map(({ file }) => file.replace(/\.md$/i, '')).join(', ');
  return { blocks: names ? [escapeInline(`Lists: ${names}`)] : [], items };
}

export async function weeklyOutline(sources: BriefSources): Promise<BriefOutline> {
  const period = await readPeriod(sources, DAYS_BACK, DAYS_AHEAD);
  const { today, since, done } = period;
  const until = addDays(today, DAYS_AHEAD);

  const finished = await listProjects(sources, { filter_completed_start: since, filter_completed_end: today });
  const [byYou, byAgents] = [done.filter(({ byAgent }) => !byAgent), done.filter(({ byAgent }) => byAgent)];
  const stalled = await sources.vault.stalledProjects();
  const review = await dueForReview(sources);
  const waiting = sortEarliestFirst(
    period.actions.filter(({ state }) => state === 'waiting'),
    ({ date }) => date,
  );
  const coming = selectDue(period, (day) => day >= today && day <= until);

  const behind = formatCounts(
    [finished.length, finished.length === 1 ? 'project completed' : 'projects completed'],
    [byYou.length, `${byYou.length === 1 ? 'action' : 'actions'} done by you`],
    [byAgents.length, 'done by agents'],
  );
  const ahead = formatCounts(
    [countDue(selectDue(period, (day) => day < today)), 'overdue'],
    [stalled.length, stalled.length === 1 ? 'project stalled' : 'projects stalled'],
    [review.items.length, 'to review'],
    [period.inbox, 'in the inbox'],
  );
  const sections = [
    {
      heading: 'Projects completed',
      items: sortEarliestFirst(finished, ({ completed }) => completed)
        .reverse()
        .map(({ title, area, completed }) => ({
          text: title,
          details: [completed && formatShortDay(completed, today), area],
        })),
    },
    { heading: 'Done by you', items: byYou.map((action) => doneItem(action, today)) },
    { heading: 'Done by agents', ...(await summarizeAgentWork(sources, byAgents, since, today)) },
    { heading: 'Stalled projects', items: stalled.map(({ title, area }) => ({ text: title, details: [area] })) },
    { heading: 'Due for review', ...review },
    {
      heading: 'Waiting',
      items: [...waiting.filter(({ run }) => !run), ...waiting.filter(({ run }) => run)].map((action) =>
        waitingItem(action, today),
      ),
    },
    { heading: 'Coming up', items: dueItems(coming, (due) => formatDue(due, today)) },
  ];
  return {
    title: `The week to ${formatFullDay(today)}`,
    summary: [
      behind || 'Nothing was ticked off.',
      ahead && `Now ${ahead}`,
      await describeVaultProblem(sources),
      await describeRunsProblem(sources),
    ]
      .filter(Boolean)
      .join(' '),
    sections: sections.map((section) => ({ ...section, maxShown: MAX_SHOWN })),
  };
}
