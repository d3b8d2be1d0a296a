import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';
import { todayNow } from '../ui/dates.ts';
import { usePreferences } from '../ui/preferences.ts';
import { quoted } from '../ui/quoted.ts';
import { stored } from '../ui/stored.ts';
import { edit } from '../vault/edit.ts';
import { vaultNow } from '../vault/mirror.ts';
import { listTitle, readTyped, TOKEN_PREFIXES, type Token } from '../vault/tokens.ts';

export interface Draft {
  text: string;
  /** At most one of each kind. */
  chips: Token[];
}

const BLANK: Draft = { text: '', chips: [] };

/** What has been typed and not yet saved. It outlasts Esc, and the page. */
export const useDraft = stored('capture', BLANK);

export const useCapture = create<{ open?: boolean; failure?: string }>()(() => ({}));

export const withChip = (chips: Token[], chip: Token): Token[] => [
  ...chips.filter(({ kind }) => kind !== chip.kind),
  chip,
];

export const lineOf = ({ text, chips }: Draft): string =>
  [text.trim(), ...chips.map(({ kind, value }) => TOKEN_PREFIXES[kind] + value)].join(' ');

/** Chips with no text are not a draft worth keeping. */
export function openCapture(context?: string): void {
  const { text, chips } = useDraft.getState();
  const kept = text.trim() ? chips : [];
  useDraft.setState({ chips: context ? withChip(kept, { kind: 'context', value: context }) : kept });
  useCapture.setState({ open: true });
}

export async function captureLine(line: string): Promise<void> {
  const vault = vaultNow();
  const { text, context } = readTyped(line, vault, todayNow());
  if (context && vault.contexts.includes(context)) usePreferences.setState({ lastContext: context });
  await edit(`Captured ${quoted(text)} to ${context ? listTitle(context) : 'Inbox'}`, [{ do: 'capture', text: line }]);
}

/** Clears the field at once, and fills it again if the write fails. Resolves to whether it was saved. */
export async function saveDraft(): Promise<boolean> {
  const draft = useDraft.getState();
  useDraft.setState(BLANK);
  useCapture.setState({ failure: undefined });
  try {
    await captureLine(lineOf(draft));
    return true;
  } catch (error) {
    useDraft.setState(({ text }) => ({ ...draft, text: `${draft.text} ${text}`.trim() }));
    useCapture.setState({ failure: messageOf(error), open: true });
    return false;
  }
}
