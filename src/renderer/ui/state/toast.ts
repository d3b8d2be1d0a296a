import { messageOf } from '../../../shared/errors.ts';
import { type Toast, useOverlays } from './overlays.ts';

export const showToast = (toast: Toast | undefined) => useOverlays.setState({ toast });

export const toastFailure = (error: unknown) => showToast({ text: messageOf(error), failed: true });

export const toastWithLink = (text: string, label: string, link: string) =>
  showToast({ text, action: { label, run: () => location.assign(link) } });
