import { create } from 'zustand';
import { messageOf } from '../../../shared/errors.ts';
import { createLineContext } from '../../../shared/vault/steps.ts';
import type { Token } from '../../../shared/vault/typed-line.ts';
import { isTagKind, splitTypedLine, writeToken } from '../../../shared/vault/typed-line.ts';
import { formatListName } from '../../data/vault/lookups.ts';
import { getVault } from '../../data/vault/use-vault.ts';
import { createPersistedStore } from '../../ui/state/persisted-store.ts';
import { usePreferences } from '../../ui/state/preferences.ts';
import { quote } from '../../ui/text/quote.ts';
import { getToday } from '../../ui/time/dates.ts';
import { editVault } from '../vault/edit.ts';

export interface CaptureChip extends Token {
  /** The text that it was typed after. */
  after?: string;
}

export interface CaptureDraft {
  text: string;
  /** At most one of each kind. */
  chips: CaptureChip[];
}

const EMPTY_DRAFT: CaptureDraft = { text: '', chips: [] };

/** What has been typed and not yet saved. It survives Esc and a reload. */
export const useCaptureDraft = createPersistedStore('capture', EMPTY_DRAFT);

export const useCaptureDialog = create<{ open?: boolean; failure?: string }>()(() => ({}));

export const withChip = (chips: CaptureChip[], chip: CaptureChip): CaptureChip[] => [
  ...chips.filter(({ kind }) => kind !== chip.kind),
  chip,
];

/** A tag with words on both sides is part of the sentence, as in `Copy from @laptop to the stick`. */
export const isInSentence = ({ kind, after }: CaptureChip, text: string): boolean =>
  isTagKind(kind) && Boolean(after?.trim() && text.startsWith(after) && text.slice(after.length).trim());

export function draftToLine({ text, chips }: CaptureDraft): string {
  const offsetOf = (chip: CaptureChip) => (isInSentence(chip, text) ? chip.after?.length : undefined) ?? text.length;
  const pieces: string[] = [];
  let consumed = 0;
  for (const chip of chips.toSorted((a, b) => offsetOf(a) - offsetOf(b))) {
    pieces.push(text.slice(consumed, offsetOf(chip)), writeToken(chip));
    consumed = offsetOf(chip);
  }
  return [...pieces, text.slice(consumed)].flatMap((piece) => piece.trim() || []).join(' ');
}

/** Chips left from last time are dropped unless there is text too. */
export function openCapture(context?: string): void {
  const { text, chips } = useCaptureDraft.getState();
  const kept = text.trim() ? chips : [];
  useCaptureDraft.setState({ chips: context ? withChip(kept, { kind: 'context', value: context }) : kept });
  useCaptureDialog.setState({ open: true });
}

export async function captureLine(line: string): Promise<void> {
  const vault = getVault();
  const { text, context } = splitTypedLine(line, createLineContext(vault, getToday()));
  if (context && vault.contexts.includes(context)) usePreferences.setState({ lastContext: context });
  await editVault(`Captured ${quote(text)} to ${context ? formatListName(context) : 'Inbox'}`, [
    { do: 'capture', text: line },
  ]);
}

/** Clears the field at once, and fills it again if the write fails. Resolves to whether it was saved. */
export function saveDraft(): Promise<boolean> {
  const draft = useCaptureDraft.getState();
  useCaptureDraft.setState(EMPTY_DRAFT);
  return captureOrKeep(draft);
}

/** If the write fails, the capture dialog opens with the text and the error. */
export async function captureOrKeep(draft: CaptureDraft): Promise<boolean> {
  useCaptureDialog.setState({ failure: undefined });
  try {
    await captureLine(draftToLine(draft));
    return true;
  } catch (error) {
    useCaptureDraft.setState(({ text }) => ({ ...draft, text: `${draft.text} ${text}`.trim() }));
    useCaptureDialog.setState({ failure: messageOf(error), open: true });
    return false;
  }
}
