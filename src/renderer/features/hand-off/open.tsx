import type { Action } from '../../../shared/vault/action.ts';
import { mutate } from '../../data/sync.ts';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { openDialog } from '../../ui/overlays/DialogHost.tsx';
import { showToast } from '../../ui/state/toast.ts';
import { HandOffSheet } from './HandOffSheet.tsx';

function RecallDialog({ action, onClose }: { action: Action; onClose(): void }) {
  async function recall(): Promise<void> {
    const { warning } = await mutate('recall_action', { id: action.id });
    showToast({ text: warning ?? 'The action is back on its list' });
  }
  return (
    <Dialog destructive title="Recall this action?" submitLabel="Recall" onSubmit={recall} onClose={onClose}>
      <p>“{action.text}” returns to its list. Its run is cancelled, and cannot be resumed.</p>
    </Dialog>
  );
}

export const openHandOff = (action: Action) => openDialog((close) => <HandOffSheet action={action} onClose={close} />);

export const askToRecall = (action: Action) => openDialog((close) => <RecallDialog action={action} onClose={close} />);
