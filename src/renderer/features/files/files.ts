import { desktop } from '../../data/transport/connection.ts';
import { copyText } from '../../ui/state/clipboard.ts';

/** In a browser, which cannot open a file of this machine, it copies the path. */
export const openFile = (path: string): Promise<void> =>
  desktop ? desktop.openFile(path) : copyText(path, 'Path copied');

/** The window has no address that another program could open, but its links work in the vault's notes. */
export const copyLink = (link: string): Promise<void> =>
  copyText(desktop ? link : new URL(link, location.href).href, 'Link copied');
