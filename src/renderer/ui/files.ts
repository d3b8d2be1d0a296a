import { desktop } from '../api/connection.ts';
import { showToast } from './toast.ts';

export const copy = (text: string, what = 'Copied'): Promise<void> =>
  navigator.clipboard.writeText(text).then(() => showToast({ text: what }));

/** In a browser, which cannot open a file of this machine, it copies the path. */
export const openFile = (path: string): Promise<void> => (desktop ? desktop.openFile(path) : copy(path, 'Path copied'));

/** The window has no address that another program could open, but its links work in the vault's notes. */
export const copyLink = (link: string): Promise<void> =>
  copy(desktop ? link : new URL(link, location.href).href, 'Link copied');
