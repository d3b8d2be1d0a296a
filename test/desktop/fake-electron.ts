// The few Electron objects that the shell uses. They record what they are told, and refuse a file that is missing.
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { BrowserWindowConstructorOptions, NotificationConstructorOptions, Rectangle } from 'electron';
import { vi } from 'vitest';

export type MenuItem = { label?: string; accelerator?: string; submenu?: MenuItem[]; click?(): void };

function existing(file: string): string {
  fs.accessSync(file);
  return file;
}

/** Emits an Electron event, and says whether a listener prevented its default. */
export function emitAndCheckPrevented(emitter: EventEmitter, name: string, details = {}): boolean {
  const preventDefault = vi.fn();
  emitter.emit(name, { preventDefault, ...details });
  return preventDefault.mock.calls.length > 0;
}

class FakePage extends EventEmitter {
  url = '';
  loading = true;
  session = {
    setPermissionCheckHandler: vi.fn(),
    setPermissionRequestHandler: vi.fn(),
    setSpellCheckerEnabled() {},
    setSpellCheckerLanguages() {},
  };
  navigationHistory = { canGoBack: () => true, goBack: vi.fn() };
  send = vi.fn();
  reload = vi.fn();
  isDestroyed = () => false;
  setWindowOpenHandler = vi.fn();
  getURL = () => this.url;
  isLoading = () => this.loading;
}

export function fakeElectron({ firstInstance = true, isPackaged = true, takenShortcuts = [] as string[] } = {}) {
  const windows: BrowserWindow[] = [];
  const notifications: Notification[] = [];
  const system: { notificationError?: string } = {};
  const tray = Object.assign(new EventEmitter(), { image: '', menu: [] as MenuItem[] });
  const menuBar: MenuItem[] = [];
  const shortcuts = new Map<string, () => void>();
  const handlers = new Map<string, (...args: unknown[]) => unknown>();

  class BrowserWindow extends EventEmitter {
    webContents = new FakePage();
    state: 'hidden' | 'shown' | 'minimized' | 'closed' = 'hidden';
    focused = false;
    maximized = false;
    bounds: Rectangle;
    constructor(readonly options: BrowserWindowConstructorOptions) {
      super();
      for (const file of [options.icon, options.webPreferences?.preload]) existing(file as string);
      const { x = 0, y = 0, width = 800, height = 600 } = options;
      this.bounds = { x, y, width, height };
      windows.push(this);
    }
    async loadURL(url: string) {
      if (url.startsWith('file:')) existing(fileURLToPath(url));
      this.webContents.url = url;
    }
    finishLoading({ paints = true } = {}) {
      this.webContents.loading = false;
      if (paints) this.emit('ready-to-show');
      this.webContents.emit('did-finish-load');
      this.webContents.emit('did-stop-loading');
    }
    close() {
      if (this.state === 'closed' || emitAndCheckPrevented(this, 'close')) return;
      this.state = 'closed';
      this.emit('closed');
    }
    show = () => Object.assign(this, { state: 'shown' }).emit('show');
    hide = () => Object.assign(this, { state: 'hidden' });
    minimize = () => Object.assign(this, { state: 'minimized' });
    restore = this.show;
    maximize = () => Object.assign(this, { maximized: true });
    setBounds = (bounds: Rectangle) => Object.assign(this, { bounds });
    setOverlayIcon = vi.fn();
    getNormalBounds = () => this.bounds;
    isFocused = () => this.focused;
    isMinimized = () => this.state === 'minimized';
    isMaximized = () => this.maximized;
  }

  class Notification extends EventEmitter {
    close = vi.fn();
    show() {
      notifications.push(this);
      const error = system.notificationError;
      setImmediate(() => (error ? this.emit('failed', {}, error) : this.emit('show', {})));
    }
    constructor(readonly options: NotificationConstructorOptions) {
      super();
    }
  }

  class Tray {
    on = tray.on.bind(tray);
    setImage = (file: string) => Object.assign(tray, { image: existing(file) });
    setContextMenu = (menu: MenuItem[]) => Object.assign(tray, { menu });
    setToolTip() {}
  }

  const loginItem = { openAtLogin: false, wasOpenedAtLogin: false };
  const app = Object.assign(new EventEmitter(), {
    isPackaged,
    dock: { bounce: vi.fn(), setIcon: existing },
    setPath: vi.fn((_name: string, folder: string) => existing(folder)),
    requestSingleInstanceLock: () => firstInstance,
    whenReady: async () => {},
    setAppUserModelId() {},
    getLoginItemSettings: () => loginItem,
    setLoginItemSettings: (settings: object) => Object.assign(loginItem, settings),
    setBadgeCount: vi.fn(),
    exit: vi.fn(),
    quit() {
      app.emit('before-quit');
      for (const window of windows) window.close();
      if (windows.every(({ state }) => state === 'closed') && !emitAndCheckPrevented(app, 'will-quit')) app.exit(0);
    },
  });

  const blockers = new Map<number, string>();
  let lastBlocker = -1;
  const display = () => ({ workArea: { x: 0, y: 0, width: 1920, height: 1080 } });

  const parts = {
    app,
    BrowserWindow,
    Notification,
    Tray,
    Menu: {
      buildFromTemplate: (items: MenuItem[]) => items,
      setApplicationMenu: (items: MenuItem[]) => menuBar.push(...items),
    },
    dialog: {
      showErrorBox: vi.fn(),
      showMessageBox: vi.fn(async (_options: object) => ({ response: 1 })),
      showOpenDialog: vi.fn(async (_window: object, _options: { defaultPath?: string }) => ({
        filePaths: [] as string[],
      })),
    },
    globalShortcut: {
      register: (key: string, onPress: () => void) => !takenShortcuts.includes(key) && !!shortcuts.set(key, onPress),
      unregister: (key: string) => shortcuts.delete(key),
    },
    ipcMain: { handle: handlers.set.bind(handlers) },
    nativeImage: { createFromPath: existing },
    nativeTheme: { shouldUseDarkColors: false },
    powerSaveBlocker: {
      start(type: string) {
        blockers.set(++lastBlocker, type);
        return lastBlocker;
      },
      stop: (id: number) => blockers.delete(id),
    },
    screen: {
      getCursorScreenPoint: vi.fn(),
      getPrimaryDisplay: display,
      getDisplayNearestPoint: display,
      getDisplayMatching: display,
    },
    shell: { openExternal: vi.fn(async () => {}), openPath: vi.fn(async () => ''), showItemInFolder: vi.fn() },
  };

  /** What `ipcRenderer.invoke` does, by default from the top frame of the newest window that is open. */
  async function invoke(channel: string, args: unknown[], from: object = {}) {
    const sender = windows.findLast(({ state }) => state !== 'closed')!.webContents;
    const event = { sender, senderFrame: { parent: null, url: sender.url }, ...from };
    return structuredClone(await handlers.get(channel)!(event, ...args));
  }

  return { ...parts, parts, system, windows, notifications, tray, menuBar, shortcuts, blockers, invoke };
}
