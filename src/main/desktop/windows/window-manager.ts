// The main window, and the two small ones for an approval and for quick capture.
import type { BrowserWindow, IpcMainInvokeEvent, Rectangle, Size, WebContents } from 'electron';
import type { ChangeTopic } from '../../../shared/changes.ts';
import { COMMANDS, type CommandId } from '../../../shared/commands.ts';
import { CHANNELS } from '../../../shared/contracts/page.ts';
import { links, parseLink } from '../../../shared/links.ts';
import type { ElectronApi } from '../runtime/electron-api.ts';
import type { SavedState } from '../runtime/saved-state.ts';
import {
  bringForward,
  createPageWindow,
  extractLink,
  isPageUrl,
  onReadyToShow,
  sendWhenLoaded,
} from './page-window.ts';

type WindowKind = 'main' | 'approval' | 'capture';

export interface WindowManager {
  /** Shows `link` in the window that it belongs in. Without one, brings the main window forward as it is. */
  open(link?: string): void;
  /**
   * Opens `link` after the next switch of home. The switch reloads the page, which would lose a link opened earlier.
   */
  openAfterHomeSwitch(link: string): void;
  runCommand(id: CommandId): void;
  broadcastChange(topic: ChangeTopic): void;
  /** The link of the view in the window that has the focus. */
  getFocusedLink(): string | undefined;
  /** The window that a message comes from, if that is our own page and not any other frame. */
  findSenderWindow(event: IpcMainInvokeEvent): BrowserWindow | undefined;
  /** Closes the approval window, or hides the capture window. */
  dismiss(window: BrowserWindow): void;
  getMainWindow(): BrowserWindow | undefined;
}

interface WindowManagerOptions {
  savedState: SavedState;
  /** With no tray, a closed window would leave no way back. */
  hasTray: boolean;
  onMainShown(): void;
}

const MAIN_SIZE = { width: 1200, height: 800 };
const APPROVAL_SIZE = { width: 640, height: 760 };
const CAPTURE_SIZE = { width: 560, height: 260 };

const clamp = (min: number, value: number, max: number) => Math.max(min, Math.min(value, max));

/** Moves and shrinks `bounds` to fit the screen. The display that they were saved on may have been unplugged. */
function fitToScreen(bounds: Rectangle, screen: Rectangle): Rectangle {
  const width = Math.min(bounds.width, screen.width);
  const height = Math.min(bounds.height, screen.height);
  const x = clamp(screen.x, bounds.x, screen.x + screen.width - width);
  const y = clamp(screen.y, bounds.y, screen.y + screen.height - height);
  return { x, y, width, height };
}

/** Centred, and a little above the middle. */
function centerOnScreen({ width, height }: Size, screen: Rectangle): Rectangle {
  const x = Math.round(screen.x + (screen.width - width) / 2);
  const y = Math.round(screen.y + (screen.height - height) / 3);
  return fitToScreen({ x, y, width, height }, screen);
}

function getWindowKind(link = ''): WindowKind {
  const [view] = parseLink(link);
  return view === 'approval' || view === 'capture' ? view : 'main';
}

export function createWindowManager(
  electron: ElectronApi,
  { savedState, hasTray, onMainShown }: WindowManagerOptions,
): WindowManager {
  const { app, screen } = electron;
  const openWindows = new Map<WindowKind, BrowserWindow>();
  let linkForNextHome: string | undefined;
  let isQuitting = false;
  app.on('before-quit', () => {
    isQuitting = true;
  });

  // Wayland does not tell where the pointer is, and asking before there is a window can crash Electron.
  const getPointerDisplay = () =>
    process.env.WAYLAND_DISPLAY
      ? screen.getPrimaryDisplay()
      : screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
  const centerOnPointerDisplay = (size: Size) => centerOnScreen(size, getPointerDisplay().workArea);
  const findWindow = (page: WebContents) => [...openWindows.values()].find(({ webContents }) => webContents === page);
  const findFocusedWindow = () => [...openWindows.values()].find((window) => window.isFocused());

  function createMainWindow(link?: string): BrowserWindow {
    const { bounds, maximized } = savedState.get();
    const initialBounds = bounds
      ? fitToScreen(bounds, screen.getDisplayMatching(bounds).workArea)
      : centerOnScreen(MAIN_SIZE, screen.getPrimaryDisplay().workArea);
    const window = createPageWindow(electron, link, { ...initialBounds, minWidth: 720, minHeight: 520 });
    // Maximising also shows it, so that must wait too.
    if (maximized) onReadyToShow(window, () => window.maximize());
    window.on('show', onMainShown);
    window.on('close', (event) => {
      savedState.update({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
      if (hasTray || isQuitting) return;
      event.preventDefault();
      window.minimize();
    });
    return window;
  }

  function createApprovalWindow(link?: string): BrowserWindow {
    const window = createPageWindow(electron, link, {
      ...centerOnPointerDisplay(APPROVAL_SIZE),
      minWidth: 480,
      minHeight: 480,
    });
    // A link to its run or its project belongs in the main window.
    window.webContents.on('did-navigate-in-page', (_event, url) => {
      if (getWindowKind(extractLink(url)) === 'approval') return;
      const history = window.webContents.navigationHistory;
      if (history.canGoBack()) history.goBack();
      else window.close();
      open(extractLink(url));
    });
    return window;
  }

  function createCaptureWindow(link?: string): BrowserWindow {
    const window = createPageWindow(electron, link, {
      ...centerOnPointerDisplay(CAPTURE_SIZE),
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

  function create(kind: WindowKind, link?: string): BrowserWindow {
    const window = { main: createMainWindow, approval: createApprovalWindow, capture: createCaptureWindow }[kind](link);
    onReadyToShow(window, () => window.show());
    window.once('closed', () => openWindows.get(kind) === window && openWindows.delete(kind));
    openWindows.set(kind, window);
    return window;
  }

  function open(link?: string): BrowserWindow {
    const kind = getWindowKind(link);
    const window = openWindows.get(kind);
    if (!window) return create(kind, link);
    if (kind === 'capture') window.setBounds(centerOnPointerDisplay(CAPTURE_SIZE));
    else if (link) sendWhenLoaded(window, CHANNELS.navigate, link);
    bringForward(window);
    return window;
  }

  function handleHomeSwitch(): void {
    for (const [kind, window] of openWindows) {
      if (kind === 'main') continue;
      openWindows.delete(kind);
      window.close();
    }
    const [link, page] = [linkForNextHome, openWindows.get('main')?.webContents];
    linkForNextHome = undefined;
    if (link && page) page.once('did-finish-load', () => open(link));
    page?.send(CHANNELS.change, 'home');
    if (link && !page) open(link);
  }

  return {
    open,
    openAfterHomeSwitch(link) {
      linkForNextHome = link;
    },
    runCommand(id) {
      if (id === 'capture') return void open(links.capture());
      // Editing commands such as Undo go to the focused window, where a text field may handle them.
      const target = COMMANDS[id].notInText ? findFocusedWindow() : open();
      if (target) sendWhenLoaded(target, CHANNELS.command, id);
    },
    broadcastChange(topic) {
      if (topic === 'home') return handleHomeSwitch();
      for (const window of openWindows.values()) window.webContents.send(CHANNELS.change, topic);
    },
    getFocusedLink: () => extractLink(findFocusedWindow()?.webContents.getURL() ?? ''),
    findSenderWindow: ({ sender, senderFrame }) =>
      senderFrame?.parent === null && isPageUrl(electron, senderFrame.url) ? findWindow(sender) : undefined,
    dismiss(window) {
      if (window === openWindows.get('approval')) window.close();
      if (window !== openWindows.get('capture')) return;
      // Windows hands the focus back when a window is minimised, and not when it is hidden.
      if (process.platform === 'win32') window.minimize();
      window.hide();
    },
    getMainWindow: () => openWindows.get('main'),
  };
}
