// The main window, and the two small ones for an approval and for quick capture.
import type { BrowserWindow, IpcMainInvokeEvent, Size, WebContents } from 'electron';
import type { ChangeTopic } from '../../shared/changes.ts';
import { COMMANDS, type CommandId } from '../../shared/commands.ts';
import { CHANNELS } from '../../shared/contracts/page.ts';
import { links, parseLink } from '../../shared/links.ts';
import type { ElectronParts } from './electron-parts.ts';
import type { Memory } from './memory.ts';
import { bringForward, isPageUrl, linkIn, pageWindow, sendTo, whenShowable } from './page-window.ts';
import { centred, fitted } from './placement.ts';

type Kind = 'main' | 'approval' | 'capture';

export interface Windows {
  /** Shows `link` in the window that it belongs in. Without one, brings the main window forward as it is. */
  open(link?: string): void;
  /** Opens `link` after the next change of home, at which the page reloads and would lose it. */
  openInNextHome(link: string): void;
  carryOut(id: CommandId): void;
  tell(topic: ChangeTopic): void;
  /** The link of the view in the window that has the focus. */
  linkInView(): string | undefined;
  /** The window that a message comes from, if that is our own page and not any other frame. */
  senderOf(event: IpcMainInvokeEvent): BrowserWindow | undefined;
  /** Puts a small window away. */
  dismiss(window: BrowserWindow): void;
  main(): BrowserWindow | undefined;
}

interface WindowsDeps {
  memory: Memory;
  /** With no tray, a closed window would leave no way back. */
  hasTray: boolean;
  onMainShown(): void;
}

const MAIN_SIZE = { width: 1200, height: 800 };
const APPROVAL_SIZE = { width: 640, height: 760 };
const CAPTURE_SIZE = { width: 560, height: 260 };

function kindOf(link = ''): Kind {
  const [view] = parseLink(link);
  return view === 'approval' || view === 'capture' ? view : 'main';
}

export function createWindows(electron: ElectronParts, { memory, hasTray, onMainShown }: WindowsDeps): Windows {
  const { app, screen } = electron;
  const up = new Map<Kind, BrowserWindow>();
  let linkForNextHome: string | undefined;
  let isQuitting = false;
  app.on('before-quit', () => {
    isQuitting = true;
  });

  // Wayland does not tell where the pointer is, and asking before there is a window can crash Electron.
  const pointedAt = () =>
    process.env.WAYLAND_DISPLAY
      ? screen.getPrimaryDisplay()
      : screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
  const underPointer = (size: Size) => centred(size, pointedAt().workArea);
  const windowOf = (page: WebContents) => [...up.values()].find(({ webContents }) => webContents === page);
  const focused = () => [...up.values()].find((window) => window.isFocused());

  function mainWindow(link?: string): BrowserWindow {
    const { bounds, maximized } = memory.recall();
    const place = bounds
      ? fitted(bounds, screen.getDisplayMatching(bounds).workArea)
      : centred(MAIN_SIZE, screen.getPrimaryDisplay().workArea);
    const window = pageWindow(electron, link, { ...place, minWidth: 720, minHeight: 520 });
    // Maximising also shows it, so that must wait too.
    if (maximized) whenShowable(window, () => window.maximize());
    window.on('show', onMainShown);
    window.on('close', (event) => {
      memory.keep({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
      if (hasTray || isQuitting) return;
      event.preventDefault();
      window.minimize();
    });
    return window;
  }

  function approvalWindow(link?: string): BrowserWindow {
    const window = pageWindow(electron, link, { ...underPointer(APPROVAL_SIZE), minWidth: 480, minHeight: 480 });
    // A link to its run or its project belongs in the main window.
    window.webContents.on('did-navigate-in-page', (_event, url) => {
      if (kindOf(linkIn(url)) === 'approval') return;
      const history = window.webContents.navigationHistory;
      if (history.canGoBack()) history.goBack();
      else window.close();
      open(linkIn(url));
    });
    return window;
  }

  function captureWindow(link?: string): BrowserWindow {
    const window = pageWindow(electron, link, {
      ...underPointer(CAPTURE_SIZE),
      frame: false,
      resizable: false,
      fullscreenable: false,
      alwaysOnTop: true,
      skipTaskbar: true,
      // A panel floats over full-screen apps, and leaves the one in front active.
      ...(process.platform === 'darwin' && { type: 'panel' }),
    });
    // Hidden and not closed, so that the next capture is instant.
    window.on('blur', () => window.hide());
    return window;
  }

  function create(kind: Kind, link?: string): BrowserWindow {
    const window = { main: mainWindow, approval: approvalWindow, capture: captureWindow }[kind](link);
    whenShowable(window, () => window.show());
    window.once('closed', () => up.get(kind) === window && up.delete(kind));
    up.set(kind, window);
    return window;
  }

  function open(link?: string): BrowserWindow {
    const kind = kindOf(link);
    const window = up.get(kind);
    if (!window) return create(kind, link);
    if (kind === 'capture') window.setBounds(underPointer(CAPTURE_SIZE));
    else if (link) sendTo(window, CHANNELS.navigate, link);
    bringForward(window);
    return window;
  }

  function changeHome(): void {
    for (const [kind, window] of up) {
      if (kind === 'main') continue;
      up.delete(kind);
      window.close();
    }
    const [link, page] = [linkForNextHome, up.get('main')?.webContents];
    linkForNextHome = undefined;
    if (link && page) page.once('did-finish-load', () => open(link));
    page?.send(CHANNELS.change, 'home');
    if (link && !page) open(link);
  }

  return {
    open,
    openInNextHome(link) {
      linkForNextHome = link;
    },
    carryOut(id) {
      if (id === 'capture') return void open(links.capture());
      // Undo and its like belong to whichever text field has the focus.
      const target = COMMANDS[id].notInText ? focused() : open();
      if (target) sendTo(target, CHANNELS.command, id);
    },
    tell(topic) {
      if (topic === 'home') return changeHome();
      for (const window of up.values()) window.webContents.send(CHANNELS.change, topic);
    },
    linkInView: () => linkIn(focused()?.webContents.getURL() ?? ''),
    senderOf: ({ sender, senderFrame }) =>
      senderFrame?.parent === null && isPageUrl(electron, senderFrame.url) ? windowOf(sender) : undefined,
    dismiss(window) {
      if (window === up.get('approval')) window.close();
      if (window !== up.get('capture')) return;
      // Windows hands the focus back when a window is minimised, and not when it is hidden.
      if (process.platform === 'win32') window.minimize();
      window.hide();
    },
    main: () => up.get('main'),
  };
}
