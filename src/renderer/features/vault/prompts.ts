// Asking for a day, a context, a project or an area. Each resolves to undefined if the person backs out.

import { AtSign, CalendarOff, Folder, FolderX, Layers } from 'lucide-react';
import { TarmacError } from '../../../shared/errors.ts';
import { isOpenProject } from '../../../shared/vault/rules.ts';
import type { VaultSnapshot } from '../../data/vault/items.ts';
import { sortByTitle } from '../../data/vault/lookups.ts';
import { getVault } from '../../data/vault/use-vault.ts';
import type { Choice } from '../../ui/overlays/Chooser.tsx';
import { fuzzyFilter, promptChoice } from '../../ui/overlays/prompt.tsx';
import { usePreferences } from '../../ui/state/preferences.ts';
import { getToday } from '../../ui/time/dates.ts';
import { getDayChoices } from './day-choices.ts';

export interface ValuePrompt {
  label: string;
  /** Shown when nothing fits what was typed. */
  emptyText: string;
  /** The choice that removes the value. */
  none: Omit<Choice<null>, 'value'>;
}

export const DAY_PROMPT = {
  emptyText: 'Try fri, 3d, 2w, mar 4 or a date as YYYY-MM-DD.',
  none: { title: 'No date', icon: CalendarOff },
};

/** Resolves to null for the prompt's `none`, which is offered if `canClear`. */
export function askValue(
  { none, ...prompt }: ValuePrompt,
  getChoices: (typed: string, today: string) => Choice<string>[],
  subject: string,
  canClear: boolean,
) {
  const clearing = canClear ? [{ ...none, value: null }] : [];
  return promptChoice<string | null>({
    ...prompt,
    subject,
    choices: (typed) => [...getChoices(typed, getToday()), ...fuzzyFilter(typed, clearing)],
  });
}

export const askDay = (label: string, subject: string, canClear = false) =>
  askValue({ ...DAY_PROMPT, label }, getDayChoices, subject, canClear);

/** The one last used comes first. */
export function sortContextsByUse({ contexts }: VaultSnapshot): string[] {
  const { lastContext } = usePreferences.getState();
  return contexts.toSorted((a, b) => Number(b === lastContext) - Number(a === lastContext));
}

export const getContextChoices = (vault: VaultSnapshot): Choice<string>[] =>
  sortContextsByUse(vault).map((value) => ({ value, title: value.slice(1), icon: AtSign }));

export async function askContext(subject: string): Promise<string | undefined> {
  const contexts = getContextChoices(getVault());
  if (contexts.length === 0) throw new TarmacError('not_found', 'There is no context yet. Add one in Settings.');
  const context = await promptChoice({
    label: 'Context',
    subject,
    choices: (typed) => fuzzyFilter(typed.replace(/^@/, ''), contexts),
  });
  if (context) usePreferences.setState({ lastContext: context });
  return context;
}

export const getProjectChoices = ({ projects }: VaultSnapshot): Choice<string>[] =>
  sortByTitle(projects)
    .filter(isOpenProject)
    .map(({ filename, title, area }) => ({ value: filename, title, detail: area, icon: Folder }));

/** Resolves to null for "No project", which is offered if `canClear`. */
export function askProject(subject: string, canClear: boolean) {
  const none = canClear ? [{ value: null, title: 'No project', icon: FolderX }] : [];
  const projects = [...none, ...getProjectChoices(getVault())];
  return promptChoice<string | null>({
    label: 'Project',
    subject,
    choices: (typed) => fuzzyFilter(typed.replace(/^\+/, ''), projects),
  });
}

export async function askArea(subject: string): Promise<string | undefined> {
  const areas = getVault().areas.map(({ name }) => ({ value: name, title: name, icon: Layers }));
  return areas.length === 1
    ? areas[0]?.value
    : promptChoice({ label: 'Area', subject, choices: (typed) => fuzzyFilter(typed, areas) });
}
