import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';
import { change } from '../api/client.ts';

export interface Toast {
  text: string;
  failed?: boolean;
  offer?: { label: string; take(): void };
}

/** One at a time, so that Undo always sits beside the change that it would reverse. */
export const useToast = create<{ toast?: Toast }>()(() => ({}));

export const showToast = (toast: Toast | undefined) => useToast.setState({ toast });

export const toastFailure = (error: unknown) => showToast({ text: messageOf(error), failed: true });

export const undo = () =>
  change('undo', {}).then(({ undone }) => showToast({ text: `Undone: ${undone}` }), toastFailure);

export const toastWithUndo = (text: string) => showToast({ text, offer: { label: 'Undo', take: undo } });

export const toastWithLink = (text: string, label: string, link: string) =>
  showToast({ text, offer: { label, take: () => location.assign(link) } });
