// Editing the vault from the page: shown at once, written in turn, and taken back from the screen if that fails.

import { TarmacError } from '../../shared/errors.ts';
import type { Place } from '../../shared/operations/vault/action-edits.ts';
import type { Step } from '../../shared/operations/vault/screens.ts';
import { call } from '../api/client.ts';
import { isCutOff, useConnection } from '../api/connection.ts';
import { refresh } from '../api/queries.ts';
import { todayNow } from '../ui/dates.ts';
import { go } from '../ui/location.ts';
import { selectIn } from '../ui/rows/use-selection.ts';
import { showToast, type Toast } from '../ui/toast.ts';
import { foresee, lingering } from './foresee.ts';
import type { Intent } from './items.ts';
import { confirmedAction, confirmedActions, dropLingering, show, syncVault, vaultNow } from './mirror.ts';

/** The tick draws, the row rests, then it folds: see `[data-leaving]` in rows.css. */
const LEAVING_MS = 930;

let queue: Promise<unknown> = Promise.resolve();

/** After the writes before it, and resolved once the copy of the vault has it. */
function inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
  const result = queue.then(write).finally(syncVault);
  queue = result.catch(() => {}).then(() => void refresh());
  return result;
}

/** Any edit since the row was seen has changed its id. A row that now reads otherwise keeps its stale one. */
function withCurrentIds(steps: Intent[]): Step[] {
  const current = new Map(confirmedActions().map((action) => [action.key, action]));
  return steps.map(({ row, ...step }) => {
    const now = row && current.get(row.key);
    if (!now || now.text !== row.text) return step;
    return { ...step, [step.do === 'create_project' ? 'from' : 'id']: now.id };
  });
}

function inPlainWords(error: unknown): never {
  if (!(error instanceof TarmacError && error.code === 'line_changed')) throw error;
  throw new TarmacError(error.code, 'The action was changed or removed in its file meanwhile. Nothing was written.');
}

/** `description` names the change in its toast, and when it is undone. Resolves to a new project's filename. */
export async function edit(description: string, steps: Intent[], offer?: Toast['offer']): Promise<string | undefined> {
  if (isCutOff(useConnection.getState()))
    throw new TarmacError('unavailable', 'Nothing can be changed until the vault is back in reach.');
  const vault = vaultNow();
  const guess = foresee(steps, vault, todayNow());
  const place = { link: location.hash || '#/', row: (steps[0]?.row ?? guess.added?.[0])?.key };
  const ticked = new Set(steps.flatMap((step) => (step.do === 'complete' ? step.row?.key : [])));

  const dropGuess = show(guess);
  const dropTicked = ticked.size > 0 ? show(lingering(ticked, vault.actions)) : undefined;
  const rested = new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
  try {
    const { created } = await inTurn(() => call('edit_vault', { steps: withCurrentIds(steps), description, place }));
    showToast({ text: description, undoable: true, offer });
    void rested.then(dropTicked);
    return created;
  } catch (error) {
    dropTicked?.();
    return inPlainWords(error);
  } finally {
    dropGuess();
  }
}

function returnTo(place: Place | undefined): void {
  dropLingering();
  if (!place) return;
  if (place.row && confirmedAction(place.row)) selectIn(place.link, place.row);
  go(place.link);
}

const unlessNothing = (text: string) => (error: unknown) => {
  if (error instanceof TarmacError && error.code === 'not_found') showToast({ text });
  else throw error;
};

export const undo = (): Promise<void> =>
  inTurn(() => call('undo', {})).then(({ undone, place }) => {
    returnTo(place);
    showToast({ text: `Undone: ${undone}`, offer: { label: 'Redo', take: redo } });
  }, unlessNothing('Nothing to undo'));

export const redo = (): Promise<void> =>
  inTurn(() => call('redo', {})).then(({ redone, place }) => {
    returnTo(place);
    showToast({ text: `Redone: ${redone}`, undoable: true });
  }, unlessNothing('Nothing to redo'));
