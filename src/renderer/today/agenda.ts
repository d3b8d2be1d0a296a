import { sortEarliestFirst } from '../../shared/collections.ts';
import { isDay } from '../../shared/days.ts';
import type { Today } from '../../shared/operations/briefs.ts';
import { isBackOn, needsFollowUpOn } from '../../shared/vault/agenda.ts';
import type { ActionItem, Vault } from '../vault/items.ts';
import { stateOn } from '../vault/lookups.ts';

const OFFERED = 5;

/** From `context`, or if that has none, from the first that has. */
function offeredFrom({ actions }: Vault, today: string, context?: string): ActionItem[] {
  const next = actions.filter((action) => stateOn(today, action) === 'next' && action.defer !== today);
  const from = next.some((action) => action.context === context) ? context : next[0]?.context;
  return next.filter((action) => action.context === from).slice(0, OFFERED);
}

/** Each action is in one section only: the first that it belongs to. */
export function agendaOf(vault: Vault, today: string, context?: string) {
  const isDue = ({ due }: { due: string | null }) => due !== null && due <= today;
  const projects = vault.projects.filter(
    (project) => project.folder === 'active' && isDue(project) && isDay(project.due ?? ''),
  );
  const due = sortEarliestFirst([...projects, ...vault.actions.filter(isDue)], (one) => one.due);
  const others = vault.actions.filter((action) => !isDue(action));
  const isBack = isBackOn(today);
  const needsFollowUp = needsFollowUpOn(today);
  return {
    due,
    late: due.filter((one) => one.due !== today && !(one.kind === 'action' && one.leaving)),
    back: sortEarliestFirst(others.filter(isBack), ({ defer }) => defer),
    followUp: sortEarliestFirst(
      others.filter((action) => needsFollowUp(action) && !isBack(action)),
      ({ date }) => date,
    ),
    offered: due.length > 0 ? [] : offeredFrom(vault, today, context),
    inbox: vault.actions.filter(({ state }) => state === 'inbox').length,
  };
}

export function summaryOf({ due, late, back, followUp, inbox }: ReturnType<typeof agendaOf>, runs?: Today): string {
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
  const told = parts.flatMap(([count, words]) => (count ? `${count.toLocaleString('en')} ${words}` : [])).join(', ');
  return `${due.length === 0 ? 'Nothing is due. ' : ''}${told && `${told}.`}`;
}
