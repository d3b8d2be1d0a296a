import { sortEarliestFirst } from '../../../shared/collections.ts';
import { isDay } from '../../../shared/days.ts';
import type { Today } from '../../../shared/operations/briefs.ts';
import { isBackOn, needsFollowUpOn } from '../../../shared/vault/agenda.ts';
import type { ActionItem, Vault } from '../../data/vault/items.ts';
import { getStateOn } from '../../data/vault/lookups.ts';

const MAX_SUGGESTED = 5;

/** A few next actions from `context`, or if it has none, from the first context that has some. */
function suggestNextActions({ actions }: Vault, today: string, context?: string): ActionItem[] {
  const next = actions.filter((action) => getStateOn(today, action) === 'next' && action.defer !== today);
  const from = next.some((action) => action.context === context) ? context : next[0]?.context;
  return next.filter((action) => action.context === from).slice(0, MAX_SUGGESTED);
}

/** Each action is in one section only: the first that it belongs to. */
export function buildAgenda(vault: Vault, today: string, context?: string) {
  const isDue = ({ due }: { due: string | null }) => due !== null && due <= today;
  const projects = vault.projects.filter(
    (project) => project.folder === 'active' && isDue(project) && isDay(project.due ?? ''),
  );
  const due = sortEarliestFirst([...projects, ...vault.actions.filter(isDue)], (item) => item.due);
  const others = vault.actions.filter((action) => !isDue(action));
  const isBack = isBackOn(today);
  const needsFollowUp = needsFollowUpOn(today);
  return {
    due,
    late: due.filter((item) => item.due !== today && !(item.kind === 'action' && item.leaving)),
    back: sortEarliestFirst(others.filter(isBack), ({ defer }) => defer),
    followUp: sortEarliestFirst(
      others.filter((action) => needsFollowUp(action) && !isBack(action)),
      ({ date }) => date,
    ),
    offered: due.length > 0 ? [] : suggestNextActions(vault, today, context),
    inbox: vault.actions.filter(({ state }) => state === 'inbox').length,
  };
}

export function summarizeAgenda(
  { due, late, back, followUp, inbox }: ReturnType<typeof buildAgenda>,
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
