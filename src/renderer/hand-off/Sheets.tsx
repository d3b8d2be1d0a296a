import type { Action } from '../../shared/vault/action.ts';
import { change } from '../api/client.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { showToast } from '../ui/toast.ts';
import { HandOffSheet } from './HandOffSheet.tsx';
import { closeSheet, useSheet } from './open.ts';

function RecallSheet({ action }: { action: Action }) {
  async function recall(): Promise<void> {
    const { warning } = await change('recall_action', { id: action.id });
    showToast({ text: warning ?? 'The action is back on its list' });
  }
  return (
    <Dialog grave title="Recall this action?" verb="Recall" onSubmit={recall} onClose={closeSheet}>
      <p>“{action.text}” returns to its list. Its run is cancelled, and cannot be resumed.</p>
    </Dialog>
  );
}

export function Sheets() {
  const { handOff, recall } = useSheet();
  return handOff ? <HandOffSheet action={handOff} /> : recall && <RecallSheet action={recall} />;
}
