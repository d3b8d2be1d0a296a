import type { BrowserWindow } from 'electron';
import { pluralize } from '../../shared/format-text.ts';
import type { ElectronParts } from './electron-parts.ts';
import { iconFile } from './identity.ts';

/** The count of approvals on the dock or the taskbar. Windows has no badge, only a picture over a window's button. */
export function showBadge({ app, nativeImage }: ElectronParts, window: BrowserWindow | undefined, count: number): void {
  if (process.platform !== 'win32') return void app.setBadgeCount(count);
  const picture = count > 0 ? nativeImage.createFromPath(iconFile(`badge-${count > 9 ? 'more' : count}`)) : null;
  window?.setOverlayIcon(picture, count > 0 ? `${pluralize(count, 'approval')} waiting` : '');
}
