import { TarmacError } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { EditStep } from '../../data/vault/items.ts';
import { findSavedAction } from '../../data/vault/mirror.ts';
import { dropLeavingRows } from '../../data/vault/pending-edits.ts';
import { writeEdit, writeUndoOrRedo } from '../../data/vault/writes.ts';
import { selectRow } from '../../ui/rows/use-selection.ts';
import { navigate } from '../../ui/state/location.ts';
import type { Toast } from '../../ui/state/overlays.ts';
import { showToast } from '../../ui/state/toast.ts';

/** `description` names the change in its toast, and when it is undone. Resolves to a new project's filename. */
export async function editVault(
  description: string,
  steps: EditStep[],
  toastAction?: Toast['action'],
): Promise<string | undefined> {
  const created = await writeEdit(description, steps, location.hash || '#/');
  showToast({ text: description, undo, action: toastAction });
  return created;
}

function returnTo(place: OutputOf<'undo'>['place']): void {
  dropLeavingRows();
  if (!place) return;
  if (place.row && findSavedAction(place.row)) selectRow(place.link, place.row);
  navigate(place.link);
}

const toastIfNotFound = (text: string) => (error: unknown) => {
  if (error instanceof TarmacError && error.code === 'not_found') showToast({ text });
  else throw error;
};

export const undo = (): Promise<void> =>
  writeUndoOrRedo('undo').then(({ undone, place }) => {
    returnTo(place);
    showToast({ text: `Undone: ${undone}`, action: { label: 'Redo', run: redo } });
  }, toastIfNotFound('Nothing to undo'));

export const redo = (): Promise<void> =>
  writeUndoOrRedo('redo').then(({ redone, place }) => {
    returnTo(place);
    showToast({ text: `Redone: ${redone}`, undo });
  }, toastIfNotFound('Nothing to redo'));
