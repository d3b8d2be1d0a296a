import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';

export interface Toast {
  text: string;
  failed?: boolean;
  /** It has an Undo button. */
  undoable?: boolean;
  offer?: { label: string; take(): unknown };
}

/** One at a time, so that Undo always sits beside the change that it would reverse. */
export const useToast = create<{ toast?: Toast }>()(() => ({}));

export const showToast = (toast: Toast | undefined) => useToast.setState({ toast });

export const toastFailure = (error: unknown) => showToast({ text: messageOf(error), failed: true });

export const toastWithLink = (text: string, label: string, link: string) =>
  showToast({ text, offer: { label, take: () => location.assign(link) } });
