import { execFile } from 'node:child_process';
import { isDeepStrictEqual, promisify } from 'node:util';
import type { MenuItemConstructorOptions } from 'electron';
import { findProgram } from '../../platform/processes/find-program.ts';
import { iconFile } from '../runtime/app-identity.ts';
import type { ElectronApi } from '../runtime/electron-api.ts';
import type { TrayAction, TrayIcon, TrayItem, TrayView } from './tray-view.ts';

type TrayActions = Record<TrayAction, () => void> & { open(link?: string): void };

const TRAY_HOST_QUERY = [
  '--session',
  '--print-reply',
  '--dest=org.freedesktop.DBus',
  '/org/freedesktop/DBus',
  'org.freedesktop.DBus.NameHasOwner',
  'string:org.kde.StatusNotifierWatcher',
];

/**
 * Some Linux desktops have no tray, and Electron cannot tell. If unsure, assume none, so that the window stays
 * reachable.
 */
export async function hasTray(env: NodeJS.ProcessEnv): Promise<boolean> {
  if (process.platform !== 'linux') return true;
  const dbusSend = findProgram('dbus-send', env.PATH);
  if (!dbusSend) return false;
  const answer = await promisify(execFile)(dbusSend, TRAY_HOST_QUERY, { env, timeout: 5000 }).catch(() => undefined);
  return answer?.stdout.includes('boolean true') ?? false;
}

// macOS tints an image whose name ends in "Template" to suit its menu bar.
const trayIconFile = (icon: TrayIcon) => iconFile(`tray-${icon}${process.platform === 'darwin' ? 'Template' : ''}`);

/** Adds the tray icon, and returns a function that updates it. */
export function createTray({ Menu, Tray }: ElectronApi, actions: TrayActions) {
  const tray = new Tray(trayIconFile('idle'));
  // On macOS a click opens the menu. Elsewhere that takes a right click.
  if (process.platform !== 'darwin') tray.on('click', () => actions.open(shown?.firstApproval));

  const menuItem = ({ label, link, action }: TrayItem): MenuItemConstructorOptions => ({
    // A lone ampersand would mark a mnemonic and vanish.
    label: label.replaceAll('&', '&&'),
    click: () => (action ? actions[action]() : actions.open(link)),
  });

  let shown: TrayView | undefined;
  return (view: TrayView): void => {
    // Replacing the menu closes it under the pointer.
    if (isDeepStrictEqual(view, shown)) return;
    shown = view;
    const items = view.sections.flatMap((section) => [{ type: 'separator' } as const, ...section.map(menuItem)]);
    tray.setImage(trayIconFile(view.icon));
    tray.setToolTip(view.tooltip);
    tray.setContextMenu(Menu.buildFromTemplate(items.slice(1)));
  };
}
