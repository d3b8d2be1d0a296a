import { sortEarliestFirst } from '../../../shared/collections.ts';
import type { Today } from '../../../shared/operations/briefs.ts';
import { buildAgenda, isAvailable, isBackToday } from '../../../shared/vault/rules.ts';
import type { ActionItem, VaultSnapshot } from '../../data/vault/items.ts';

const MAX_SUGGESTED = 5;

/** A few next actions from `context`, or if it has none, from the first context that has some. */
function suggestNextActions({ actions }: VaultSnapshot, today: string, context?: string): ActionItem[] {
  const next = actions.filter((action) => isAvailable(action, today) && !isBackToday(action, today));
  const from = next.some((action) => action.context === context) ? context : next[0]?.context;
  return next.filter((action) => action.context === from).slice(0, MAX_SUGGESTED);
}

export function buildTodaySections(vault: VaultSnapshot, today: string, context?: string) {
  const { overdue, dueToday, backToday, followUp } = buildAgenda(vault, today);
  const late = sortEarliestFirst([...overdue.projects, ...overdue.actions], (item) => item.due);
  const due = [...late, ...dueToday.projects, ...dueToday.actions];
  return {
    due,
    late: late.filter((item) => !(item.kind === 'action' && item.leaving)),
    back: backToday,
    followUp,
    offered: due.length > 0 ? [] : suggestNextActions(vault, today, context),
    inbox: vault.actions.filter(({ state }) => state === 'inbox').length,
  };
}

export function summarizeAgenda(
  { due, late, back, followUp, inbox }: ReturnType<typeof buildTodaySections>,
  runs?: Today,
): string {
  const needsYou = runs?.needsYou.length ?? 0;
  const parts = [
    [needsYou, needsYou === 1 ? 'needs you' : 'need you'],
    [late.length, 'late'],
    [due.length - late.length, 'due today'],
    [back.length, 'back today'],
    [followUp.length, 'to follow up'],
    [runs?.running.length, 'running'],
    [inbox, 'in the inbox'],
  ] as const;
  const counts = parts.flatMap(([count, words]) => (count ? `${count.toLocaleString('en')} ${words}` : [])).join(', ');
  return `${due.length === 0 ? 'Nothing is due. ' : ''}${counts && `${counts}.`}`;
}
