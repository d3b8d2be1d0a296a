// Asking for a day, a context, a project or an area. Each resolves to undefined if the person backs out.

import { AtSign, CalendarOff, Folder, FolderX, Layers } from 'lucide-react';
import { TarmacError } from '../../shared/errors.ts';
import { ask, fitting } from '../palette/ask.tsx';
import type { Choice } from '../palette/Chooser.tsx';
import { todayNow } from '../ui/dates.ts';
import { usePreferences } from '../ui/preferences.ts';
import { dayChoices } from './day-choices.ts';
import type { Vault } from './items.ts';
import { byTitle, isOpen } from './lookups.ts';
import { vaultNow } from './mirror.ts';

/** Null means no date, which is on offer where one `canClear` it. */
export function askDay(label: string, subject: string, canClear = false) {
  const none = canClear ? [{ value: null, title: 'No date', icon: CalendarOff }] : [];
  return ask<string | null>({
    label,
    subject,
    nothing: 'Try fri, 3d, 2w, mar 4 or a date as YYYY-MM-DD.',
    choices: (typed) => [...dayChoices(typed, todayNow()), ...fitting(typed, none)],
  });
}

/** The one last used comes first. */
export function contextsOf({ contexts }: Vault): string[] {
  const { lastContext } = usePreferences.getState();
  return contexts.toSorted((a, b) => Number(b === lastContext) - Number(a === lastContext));
}

export const contextChoices = (vault: Vault): Choice<string>[] =>
  contextsOf(vault).map((value) => ({ value, title: value.slice(1), icon: AtSign }));

export async function askContext(subject: string): Promise<string | undefined> {
  const contexts = contextChoices(vaultNow());
  if (contexts.length === 0) throw new TarmacError('not_found', 'There is no context yet. Add one in Settings.');
  const context = await ask({
    label: 'Context',
    subject,
    choices: (typed) => fitting(typed.replace(/^@/, ''), contexts),
  });
  if (context) usePreferences.setState({ lastContext: context });
  return context;
}

export const projectChoices = ({ projects }: Vault): Choice<string>[] =>
  byTitle(projects)
    .filter(isOpen)
    .map(({ filename, title, area }) => ({ value: filename, title, detail: area, icon: Folder }));

/** Null means none. */
export function askProject(subject: string, canClear: boolean) {
  const none = canClear ? [{ value: null, title: 'No project', icon: FolderX }] : [];
  const projects = [...none, ...projectChoices(vaultNow())];
  return ask<string | null>({
    label: 'Project',
    subject,
    choices: (typed) => fitting(typed.replace(/^\+/, ''), projects),
  });
}

export async function askArea(subject: string): Promise<string | undefined> {
  const areas = vaultNow().areas.map(({ name }) => ({ value: name, title: name, icon: Layers }));
  return areas.length === 1
    ? areas[0]?.value
    : ask({ label: 'Area', subject, choices: (typed) => fitting(typed, areas) });
}
