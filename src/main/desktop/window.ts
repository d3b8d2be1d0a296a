import type { BrowserWindow, IpcMainInvokeEvent, WebContents } from 'electron';
import type { ChangeTopic } from '../../shared/changes.ts';
import { isWebLink } from '../../shared/links.ts';
import { CHANNELS } from '../../shared/page.ts';
import { packagePath } from '../platform/package.ts';
import type { ElectronParts } from './electron-parts.ts';

export interface MainWindow {
  /** Brings the window forward, or makes it anew if it was closed, at `link` if one is given. */
  open(link?: string): void;
  tell(topic: ChangeTopic): void;
  /** The link of the current view, while the window has the focus. */
  linkInView(): string | undefined;
  /** Whether a message comes from our own page, rather than from any other frame or window. */
  sent(event: IpcMainInvokeEvent): boolean;
}

/** The page stays the page: it goes nowhere, opens nothing and is granted only the clipboard. */
function confine(page: WebContents, { shell }: ElectronParts): void {
  page.on('will-navigate', (event) => event.preventDefault());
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

export function mainWindow(electron: ElectronParts): MainWindow {
  let current: BrowserWindow | undefined;

  function create(link: string | undefined): BrowserWindow {
    const window = new electron.BrowserWindow({
      width: 1200,
      height: 800,
      minWidth: 720,
      minHeight: 520,
      show: false,
      autoHideMenuBar: true,
      icon: packagePath('resources', 'icons', 'app.png'),
      webPreferences: {
        preload: packagePath('out', 'preload', 'index.cjs'),
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });
    confine(window.webContents, electron);
    window.once('ready-to-show', () => window.show());
    window.once('closed', () => {
      current = undefined;
    });
    window.loadFile(packagePath('out', 'renderer', 'index.html'), { hash: link?.slice(1) }).catch(console.error);
    return window;
  }

  function bringForward(window: BrowserWindow, link: string | undefined): void {
    const page = window.webContents;
    const navigate = () => link && page.send(CHANNELS.navigate, link);
    if (page.isLoading()) page.once('did-finish-load', navigate);
    else navigate();
    if (window.isMinimized()) window.restore();
    window.show();
  }

  return {
    open(link) {
      if (current) bringForward(current, link);
      else current = create(link);
    },
    tell: (topic) => current?.webContents.send(CHANNELS.change, topic),
    linkInView: () => (current?.isFocused() ? current.webContents.getURL().match(/#.*/)?.[0] : undefined),
    sent: ({ sender, senderFrame }) =>
      sender === current?.webContents && senderFrame?.parent === null && senderFrame.url.startsWith('file:'),
  };
}
