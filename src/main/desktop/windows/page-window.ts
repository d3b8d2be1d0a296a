// One window that shows the page, and nothing else.
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { BrowserWindow, BrowserWindowConstructorOptions, WebContents } from 'electron';
import { isWebLink } from '../../../shared/links.ts';
import { packagePath } from '../../platform/system/package.ts';
import { iconFile } from '../runtime/app-identity.ts';
import { getDevServerUrl } from '../runtime/dev-server.ts';
import type { ElectronApi } from '../runtime/electron-api.ts';

const pageFile = () => packagePath('out', 'renderer', 'index.html');

export function isPageUrl(electron: ElectronApi, url: string): boolean {
  const devServer = getDevServerUrl(electron);
  if (devServer) return url.split('#')[0] === new URL(devServer).href;
  try {
    return path.relative(pageFile(), fileURLToPath(url)) === '';
  } catch {
    // The URL is not a local file.
    return false;
  }
}

export const extractLink = (url: string): string | undefined => url.match(/#.*/)?.[0];

/** Blocks navigation, new windows, and every permission except writing to the clipboard. */
function restrictPage(page: WebContents, electron: ElectronApi): void {
  page.on('will-navigate', (event) => {
    // A page that reloads itself raises this too.
    if (!isPageUrl(electron, event.url)) event.preventDefault();
  });
  page.setWindowOpenHandler(({ url }) => {
    if (isWebLink(url)) electron.shell.openExternal(url).catch(console.error);
    return { action: 'deny' };
  });
  const isAllowed = (permission: string) => permission === 'clipboard-sanitized-write';
  page.session.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
  page.session.setPermissionRequestHandler((_page, permission, respond) => respond(isAllowed(permission)));
  // On Linux and Windows it would download dictionaries.
  page.session.setSpellCheckerEnabled(false);
  page.session.setSpellCheckerLanguages([]);
}

/** Reloads only a page that had finished loading, so that a crash during start-up does not cause a loop. */
function reloadAfterCrash(page: WebContents): void {
  let hasLoaded = false;
  page.on('did-finish-load', () => {
    hasLoaded = true;
  });
  page.on('render-process-gone', (_event, { reason }) => {
    if (hasLoaded && reason !== 'clean-exit') setImmediate(() => page.isDestroyed() || page.reload());
    hasLoaded = false;
  });
}

function logPageErrors(page: WebContents): void {
  page.on('console-message', ({ level, message }) => level === 'error' && console.error('In the page:', message));
  page.on('preload-error', (_event, _file, error) => console.error('In the preload:', error));
  page.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') console.error('The page has gone:', reason);
  });
}

export function onReadyToShow(window: BrowserWindow, show: () => void): void {
  // On Wayland a hidden window may never paint, and then `ready-to-show` never comes.
  if (process.platform === 'linux') window.webContents.once('did-stop-loading', show);
  else window.once('ready-to-show', show);
}

/** The window starts hidden. Show it with `onReadyToShow`. */
export function createPageWindow(
  electron: ElectronApi,
  link: string | undefined,
  options: BrowserWindowConstructorOptions,
): BrowserWindow {
  const window = new electron.BrowserWindow({
    ...options,
    show: false,
    autoHideMenuBar: true,
    // The page's `--canvas`, so that no white shows before it paints.
    backgroundColor: electron.nativeTheme.shouldUseDarkColors ? '#17181b' : '#fcfcfa',
    icon: iconFile('app'),
    webPreferences: {
      preload: packagePath('out', 'preload', 'index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  restrictPage(window.webContents, electron);
  reloadAfterCrash(window.webContents);
  logPageErrors(window.webContents);
  // Electron has no menu of its own for text.
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles = isEditable ? (['cut', 'copy', 'paste'] as const) : (['copy'] as const);
    if (isEditable || selectionText) electron.Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
  // Not `loadFile`, which leaves a `%` in the path unescaped.
  const page = new URL(getDevServerUrl(electron) ?? pathToFileURL(pageFile()));
  window.loadURL(page.href + (link ?? '')).catch(console.error);
  return window;
}

/** A message sent while the page loads would be lost. */
export function sendWhenLoaded({ webContents: page }: BrowserWindow, channel: string, message: string): void {
  if (page.isLoading()) page.once('did-stop-loading', () => page.send(channel, message));
  else page.send(channel, message);
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}
