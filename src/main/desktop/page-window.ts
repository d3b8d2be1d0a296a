// One window that shows the page, and nothing else.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BrowserWindow, BrowserWindowConstructorOptions, WebContents } from 'electron';
import { isWebLink } from '../../shared/links.ts';
import { packagePath } from '../platform/package.ts';
import type { ElectronParts } from './electron-parts.ts';
import { iconFile } from './identity.ts';

const pageFile = () => packagePath('out', 'renderer', 'index.html');

export const isPageUrl = (url: string): boolean =>
  url.startsWith('file:') && path.relative(pageFile(), fileURLToPath(url)) === '';

export const linkIn = (url: string): string | undefined => url.match(/#.*/)?.[0];

/** The page stays the page: it goes nowhere, opens nothing and is granted only the clipboard. */
function confine(page: WebContents, { shell }: ElectronParts): void {
  page.on('will-navigate', (event) => {
    // A page that reloads itself raises this too.
    if (!isPageUrl(event.url)) event.preventDefault();
  });
  page.setWindowOpenHandler(({ url }) => {
    if (isWebLink(url)) shell.openExternal(url).catch(console.error);
    return { action: 'deny' };
  });
  const allowed = (permission: string) => permission === 'clipboard-sanitized-write';
  page.session.setPermissionCheckHandler((_page, permission) => allowed(permission));
  page.session.setPermissionRequestHandler((_page, permission, answer) => answer(allowed(permission)));
  // On Linux and Windows it would download dictionaries.
  page.session.setSpellCheckerEnabled(false);
}

/** It is hidden. Its owner shows it on `ready-to-show`. */
export function pageWindow(
  electron: ElectronParts,
  link: string | undefined,
  options: BrowserWindowConstructorOptions,
): BrowserWindow {
  const window = new electron.BrowserWindow({
    ...options,
    show: false,
    autoHideMenuBar: true,
    icon: iconFile('app'),
    webPreferences: {
      preload: packagePath('out', 'preload', 'index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  confine(window.webContents, electron);
  // Electron has no menu of its own for text.
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles = isEditable ? (['cut', 'copy', 'paste'] as const) : (['copy'] as const);
    if (isEditable || selectionText) electron.Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
  window.loadFile(pageFile(), { hash: link?.slice(1) }).catch(console.error);
  return window;
}

/** A message sent while the page loads would be lost. */
export function sendTo({ webContents: page }: BrowserWindow, channel: string, message: string): void {
  if (page.isLoading()) page.once('did-stop-loading', () => page.send(channel, message));
  else page.send(channel, message);
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}
