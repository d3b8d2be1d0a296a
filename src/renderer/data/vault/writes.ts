// An edit shows at once, is written after the edits before it, and leaves the screen again if the write fails.

import { localDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf, OutputOf } from '../../../shared/operations/index.ts';
import type { MirroredAction } from '../../../shared/vault/action.ts';
import type { Step } from '../../../shared/vault/step-inputs.ts';
import { applyToActions, applyToProjects, previewSteps } from '../../../shared/vault/steps.ts';
import { createMutation, queryClient } from '../query/client.ts';
import { refreshOperations } from '../query/use-operation.ts';
import { callOperation } from '../transport/call.ts';
import type { ActionItem, EditStep, VaultSnapshot } from './items.ts';
import { keepLeavingRows } from './leaving-rows.ts';
import { memoizeByIdentity } from './lookups.ts';
import { getSavedActions, refreshVault } from './mirror.ts';
import { type PendingEdit, VAULT_WRITE_KEY } from './pending-edits.ts';
import { createRowKey } from './row-keys.ts';
import { getVault, isVaultUnreachable } from './use-vault.ts';

/** The tick draws, the row rests, then it folds: see `[data-leaving]` in rows.css. */
const LEAVING_MS = 930;
/** A write holds on to the lists that it was shown over, which can be large. */
const FINISHED_WRITE_TIMEOUT_MS = 10_000;

/** It stays pending until the mirror has its result, so that the preview never gives way to the old rows. */
const createVaultWrite = <Result>(write: () => Promise<Result>) =>
  createMutation<Result, PendingEdit>({
    mutationKey: VAULT_WRITE_KEY,
    scope: { id: 'vault' },
    mutationFn: write,
    gcTime: FINISHED_WRITE_TIMEOUT_MS,
    async onSettled() {
      await refreshVault();
      void refreshOperations();
    },
  });

/** Any edit since the row was seen has changed its id. A row whose text has changed keeps its old id, and so fails. */
function withCurrentIds(steps: EditStep[], actions: ActionItem[]): Step[] {
  const byKey = new Map(actions.map((action) => [action.key, action]));
  return steps.map(({ row, ...step }) => {
    const current = row && byKey.get(row.key);
    if (!current || current.text !== row.text) return step;
    return { ...step, [step.do === 'create_project' ? 'from' : 'id']: current.id };
  });
}

/** A new action has no id until it is written, so its key stands in. */
function toPreviewRow(action: MirroredAction, before?: ActionItem): ActionItem {
  const key = before?.key ?? createRowKey();
  return { ...action, kind: 'action', key, id: action.id || key };
}

function createPendingEdit(steps: EditStep[]): PendingEdit {
  const shown = getVault();
  const effects = previewSteps(withCurrentIds(steps, shown.actions), shown, localDay(new Date()), toPreviewRow);
  const ticked = new Set(steps.flatMap((step) => (step.do === 'complete' ? step.row?.key : [])));
  const keepTicked = ticked.size > 0 ? keepLeavingRows(ticked, shown.actions) : undefined;
  return {
    preview: memoizeByIdentity((vault: VaultSnapshot) => ({
      ...vault,
      actions: applyToActions(effects, vault),
      projects: applyToProjects(effects, vault.projects),
    })),
    added: effects.inserted.filter(({ key }) => !effects.changed.has(key)),
    keepLeaving:
      keepTicked && memoizeByIdentity((vault: VaultSnapshot) => ({ ...vault, actions: keepTicked(vault.actions) })),
  };
}

/** An undo returns to the view at `link`. Resolves to the filename of the project that it created, if any. */
export async function writeEdit(description: string, steps: EditStep[], link: string): Promise<string | undefined> {
  if (isVaultUnreachable())
    throw new TarmacError('unavailable', 'Nothing can be changed until the vault is back in reach.');
  const edit = createPendingEdit(steps);
  const place = { link, row: (steps[0]?.row ?? edit.added?.[0])?.key };
  const write = createVaultWrite(() =>
    callOperation('edit_vault', { steps: withCurrentIds(steps, getSavedActions()), description, place }),
  );
  const animation = new Promise((resolve) => setTimeout(resolve, edit.keepLeaving ? LEAVING_MS : 0));
  try {
    return (await write.execute(edit)).created;
  } catch (error) {
    if (!(error instanceof TarmacError && error.code === 'line_changed')) throw error;
    throw new TarmacError(error.code, 'The action was changed or removed in its file meanwhile. Nothing was written.');
  } finally {
    void animation.then(() => queryClient.getMutationCache().remove(write));
  }
}

export const writeUndoOrRedo = <Name extends 'undo' | 'redo'>(name: Name): Promise<OutputOf<Name>> =>
  createVaultWrite(() => callOperation(name, {} as InputOf<Name>)).execute({});
