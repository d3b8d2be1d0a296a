import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';
import { todayNow } from '../ui/dates.ts';
import { usePreferences } from '../ui/preferences.ts';
import { quoted } from '../ui/quoted.ts';
import { stored } from '../ui/stored.ts';
import { edit } from '../vault/edit.ts';
import { vaultNow } from '../vault/mirror.ts';
import { listTitle, readTyped, TOKEN_PREFIXES, type Token } from '../vault/tokens.ts';

export interface Chip extends Token {
  /** The text that it was typed after. */
  after?: string;
}

export interface Draft {
  text: string;
  /** At most one of each kind. */
  chips: Chip[];
}

const BLANK: Draft = { text: '', chips: [] };

/** What has been typed and not yet saved. It outlasts Esc, and the page. */
export const useDraft = stored('capture', BLANK);

export const useCapture = create<{ open?: boolean; failure?: string }>()(() => ({}));

export const withChip = (chips: Chip[], chip: Chip): Chip[] => [
  ...chips.filter(({ kind }) => kind !== chip.kind),
  chip,
];

/** A tag with words on both sides is one of them, as in `Copy from @laptop to the stick`. */
export const isInSentence = ({ kind, after }: Chip, text: string): boolean =>
  (kind === 'context' || kind === 'project') &&
  Boolean(after?.trim() && text.startsWith(after) && text.slice(after.length).trim());

export function lineOf({ text, chips }: Draft): string {
  const placeOf = (chip: Chip) => (isInSentence(chip, text) ? chip.after?.length : undefined) ?? text.length;
  const pieces: string[] = [];
  let done = 0;
  for (const chip of chips.toSorted((a, b) => placeOf(a) - placeOf(b))) {
    pieces.push(text.slice(done, placeOf(chip)), TOKEN_PREFIXES[chip.kind] + chip.value);
    done = placeOf(chip);
  }
  return [...pieces, text.slice(done)].flatMap((piece) => piece.trim() || []).join(' ');
}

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
export function saveDraft(): Promise<boolean> {
  const draft = useDraft.getState();
  useDraft.setState(BLANK);
  return captureOrKeep(draft);
}

/** What cannot be written goes into the capture field, which opens with the cause. */
export async function captureOrKeep(draft: Draft): Promise<boolean> {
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
