import { useState } from 'react';
import type { Action } from '../../shared/vault/action.ts';
import { change } from '../api/client.ts';
import { List } from '../ui/List.tsx';
import { quoted } from '../ui/quoted.ts';
import { toastWithUndo } from '../ui/toast.ts';
import { ActionRow, type RowOptions } from './ActionRow.tsx';

/** The tick draws, the row rests, then it folds: see `[data-leaving]` in actions.css. */
const LEAVING_MS = 930;

interface ActionListProps extends RowOptions {
  actions: readonly Action[];
  first?: number;
}

export function ActionList({ actions, first, ...options }: ActionListProps) {
  const [leaving, setLeaving] = useState<{ action: Action; index: number }[]>([]);
  const isLeaving = ({ id }: Action) => leaving.some(({ action }) => action.id === id);

  // A ticked action is gone from the vault at once, but keeps its row for a moment.
  const rows = [...actions];
  for (const { action, index } of leaving.toSorted((a, b) => a.index - b.index)) {
    if (!actions.some(({ id }) => id === action.id)) rows.splice(index, 0, action);
  }

  async function tick(action: Action): Promise<void> {
    const row = { action, index: rows.indexOf(action) };
    const forget = () => setLeaving((all) => all.filter((other) => other !== row));
    setLeaving((all) => [...all, row]);
    const rested = new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
    await change('complete_action', { id: action.id }).catch((error) => {
      forget();
      throw error;
    });
    toastWithUndo(`Completed ${quoted(action.text)}`);
    void rested.then(forget);
  }

  return (
    <List items={rows} first={first}>
      {(action) => <ActionRow key={action.id} action={action} ticked={isLeaving(action)} onTick={tick} {...options} />}
    </List>
  );
}
