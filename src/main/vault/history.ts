// Each client's own edits, for it to undo.
import type { Caller } from '../registry/index.ts';
import type { Edit, Store } from './store.ts';
import { type PastEdit, planUndo } from './write/undo.ts';

const UNDO_DEPTH = 50;

export interface History {
  edit<T>(caller: Caller, work: (edit: Edit) => T): Promise<T>;
  undo(caller: Caller): Promise<{ undone: string }>;
}

export function createHistory(store: Store): History {
  const histories = new WeakMap<Caller, PastEdit[]>();
  const historyOf = (caller: Caller) => histories.get(caller) ?? [];
  return {
    edit: (caller, work) =>
      store.edit(work, ({ description }, changes) => {
        // Copied, so as not to hold on to the file that the description was cut from.
        const past = { description: structuredClone(description), changes };
        histories.set(caller, [...historyOf(caller), past].slice(-UNDO_DEPTH));
      }),
    undo: (caller) =>
      store.edit(
        ({ drafts }) => ({ undone: planUndo(drafts, historyOf(caller)) }),
        () => historyOf(caller).pop(),
      ),
  };
}
