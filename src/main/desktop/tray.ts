import { isDeepStrictEqual } from 'node:util';
import type { MenuItemConstructorOptions } from 'electron';
import { packagePath } from '../platform/package.ts';
import type { ElectronParts } from './electron-parts.ts';
import type { TrayIcon, TrayItem, TrayView } from './tray-view.ts';

// macOS tints an image whose name ends in "Template" to suit its menu bar.
const iconFile = (icon: TrayIcon) =>
  packagePath('resources', 'icons', `tray-${icon}${process.platform === 'darwin' ? 'Template' : ''}.png`);

/** Puts the icon in the tray, and returns the way to update it. */
export function createTray({ app, Menu, Tray }: ElectronParts, open: (link?: string) => void) {
  const tray = new Tray(iconFile('idle'));
  // On macOS a click opens the menu. Elsewhere that takes a right click.
  if (process.platform !== 'darwin') tray.on('click', () => open());

  const menuItem = ({ label, link, quits }: TrayItem): MenuItemConstructorOptions => ({
    // A lone ampersand would mark a mnemonic and vanish.
    label: label.replaceAll('&', '&&'),
    click: () => (quits ? app.quit() : open(link)),
  });

  let shown: TrayView | undefined;
  return (view: TrayView): void => {
    // Replacing the menu closes it under the pointer.
    if (isDeepStrictEqual(view, shown)) return;
    shown = view;
    const items = view.sections.flatMap((section) => [{ type: 'separator' } as const, ...section.map(menuItem)]);
    tray.setImage(iconFile(view.icon));
    tray.setToolTip(view.tooltip);
    tray.setContextMenu(Menu.buildFromTemplate(items.slice(1)));
    app.setBadgeCount(view.badge);
  };
}
