// The few Electron objects that the shell uses. They record what they are told, and refuse a file that is missing.
import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { BrowserWindowConstructorOptions, NotificationConstructorOptions } from 'electron';
import { vi } from 'vitest';

type MenuItem = { label?: string; click?(): void };

function existing(file: string): string {
  fs.accessSync(file);
  return file;
}

/** Emits an Electron event, and says whether a listener prevented its default. */
export function prevents(emitter: EventEmitter, name: string): boolean {
  const preventDefault = vi.fn();
  emitter.emit(name, { preventDefault });
  return preventDefault.mock.calls.length > 0;
}

class FakePage extends EventEmitter {
  url = '';
  loading = true;
  session = { setPermissionCheckHandler: vi.fn(), setPermissionRequestHandler: vi.fn(), setSpellCheckerEnabled() {} };
  send = vi.fn();
  setWindowOpenHandler = vi.fn();
  getURL = () => this.url;
  isLoading = () => this.loading;
  finishLoading() {
    this.loading = false;
    this.emit('did-finish-load');
  }
}

export function fakeElectron({ firstInstance = true } = {}) {
  const windows: BrowserWindow[] = [];
  const notifications: Notification[] = [];
  const tray = { image: '', menu: [] as MenuItem[] };
  const handlers = new Map<string, (...args: unknown[]) => unknown>();

  class BrowserWindow extends EventEmitter {
    webContents = new FakePage();
    focused = false;
    show = vi.fn();
    isFocused = () => this.focused;
    isMinimized = () => false;
    constructor(readonly options: BrowserWindowConstructorOptions) {
      super();
      for (const file of [options.icon, options.webPreferences?.preload]) existing(file as string);
      windows.push(this);
    }
    async loadFile(file: string, { hash }: { hash?: string }) {
      this.webContents.url = `${pathToFileURL(existing(file))}${hash ? `#${hash}` : ''}`;
    }
  }

  class Notification extends EventEmitter {
    close = vi.fn();
    show = () => notifications.push(this);
    constructor(readonly options: NotificationConstructorOptions) {
      super();
    }
  }

  class Tray extends EventEmitter {
    setImage = (file: string) => Object.assign(tray, { image: existing(file) });
    setContextMenu = (menu: MenuItem[]) => Object.assign(tray, { menu });
    setToolTip() {}
  }

  const app = Object.assign(new EventEmitter(), {
    setPath: vi.fn((_name: string, folder: string) => existing(folder)),
    requestSingleInstanceLock: () => firstInstance,
    whenReady: async () => {},
    setAppUserModelId() {},
    setBadgeCount: vi.fn(),
    exit: vi.fn(),
    quit: () => void (prevents(app, 'will-quit') || app.exit(0)),
  });

  const blockers = new Map<number, string>();
  let lastBlocker = -1;

  const parts = {
    app,
    BrowserWindow,
    Notification,
    Tray,
    Menu: { buildFromTemplate: (items: MenuItem[]) => items },
    dialog: { showErrorBox: vi.fn() },
    ipcMain: { handle: handlers.set.bind(handlers) },
    powerSaveBlocker: {
      start(type: string) {
        blockers.set(++lastBlocker, type);
        return lastBlocker;
      },
      stop: (id: number) => blockers.delete(id),
    },
    shell: { openExternal: vi.fn(async () => {}) },
  };

  /** What `ipcRenderer.invoke` does, by default from the top frame of the newest window. */
  async function invoke(channel: string, args: unknown[], from: object = {}) {
    const sender = windows.at(-1)!.webContents;
    const event = { sender, senderFrame: { parent: null, url: sender.url }, ...from };
    return structuredClone(await handlers.get(channel)!(event, ...args));
  }

  return { ...parts, parts, windows, notifications, tray, blockers, invoke };
}
