// Each client's own edits, for it to undo and redo.
import type { AppLocation } from '../../../shared/operations/vault/action-edits.ts';
import type { Caller } from '../../registry/index.ts';
import { type PastEdit, planReversal } from './reversal.ts';
import type { VaultEdit, VaultStore } from './store.ts';

const MAX_UNDO_DEPTH = 50;

export interface UndoHistory {
  edit<T>(caller: Caller, work: (edit: VaultEdit) => T, place?: AppLocation): Promise<T>;
  undo(caller: Caller): Promise<{ undone: string; place?: AppLocation }>;
  redo(caller: Caller): Promise<{ redone: string; place?: AppLocation }>;
}

type UndoStacks = Record<'undo' | 'redo', (PastEdit & { place?: AppLocation })[]>;

export function createUndoHistory(store: VaultStore): UndoHistory {
  const histories = new WeakMap<Caller, UndoStacks>();

  function getStacks(caller: Caller): UndoStacks {
    const stacks = histories.get(caller) ?? { undo: [], redo: [] };
    histories.set(caller, stacks);
    return stacks;
  }

  /** An undo is itself an edit, and redo reverses that. */
  const reverse = (caller: Caller, verb: keyof UndoStacks) =>
    store.edit(
      ({ drafts }) => planReversal(drafts, getStacks(caller)[verb], verb),
      (_, changes) => {
        const stacks = getStacks(caller);
        const reversed = stacks[verb].pop();
        if (reversed) stacks[verb === 'undo' ? 'redo' : 'undo'].push({ ...reversed, changes });
      },
    );

  return {
    edit: (caller, work, place) =>
      store.edit(work, ({ description }, changes) => {
        // Copied, so as not to hold on to the file that the description was cut from.
        const past = { description: structuredClone(description), changes, place };
        histories.set(caller, { undo: [...getStacks(caller).undo, past].slice(-MAX_UNDO_DEPTH), redo: [] });
      }),
    undo: (caller) =>
      reverse(caller, 'undo').then(({ description, place }) => ({ undone: description, ...(place && { place }) })),
    redo: (caller) => reverse(caller, 'redo').then(({ description, place }) => ({ redone: description, place })),
  };
}
