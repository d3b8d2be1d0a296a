import { showToast } from './toast.ts';

export const copyText = (text: string, message = 'Copied'): Promise<void> =>
  navigator.clipboard.writeText(text).then(() => showToast({ text: message }));
