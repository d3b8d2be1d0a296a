import fs from 'node:fs';
import path from 'node:path';
import type { BrowserWindow } from 'electron';
import { CHANNELS } from '../../shared/contracts/page.ts';
import type { Host } from '../host/index.ts';
import { isLarge, jsonBytes } from '../platform/async/json-bytes.ts';
import { expandTilde } from '../platform/system/home.ts';
import type { Caller } from '../registry/index.ts';
import { openFile } from './os/open-file.ts';
import type { ElectronApi } from './runtime/electron-api.ts';
import type { WindowManager } from './windows/window-manager.ts';

/** The folder that the field names, or else the user's home. */
function resolveStartFolder(userHome: string, input: unknown): string {
  const folder = path.resolve(userHome, expandTilde(typeof input === 'string' ? input.trim() : '', userHome));
  return fs.existsSync(folder) ? folder : userHome;
}

export function serveOverIpc(electron: ElectronApi, windows: WindowManager, host: Host): void {
  // All windows share one caller, so that Undo in the main one takes back a quick capture.
  const caller: Caller = { door: 'window' };

  function handle(channel: string, handler: (window: BrowserWindow, ...args: unknown[]) => unknown): void {
    electron.ipcMain.handle(channel, (event, ...args) => {
      const window = windows.findSenderWindow(event);
      if (!window) throw new Error('Tarmac answers only its own page');
      return handler(window, ...args);
    });
  }

  handle(CHANNELS.about, host.about);
  handle(CHANNELS.call, async (_, name, input) => {
    const outcome = await host.invoke(String(name), input, { caller });
    // Serialising a large object would block the main thread, whereas Electron only has to copy bytes.
    return isLarge(outcome) ? jsonBytes(outcome) : outcome;
  });
  handle(CHANNELS.openFile, (_, file) => openFile(electron, file));
  handle(CHANNELS.dismiss, windows.dismiss);
  handle(CHANNELS.pickFolder, async (window, input) => {
    const picked = await electron.dialog.showOpenDialog(window, {
      // Without it the picker opens in Downloads.
      defaultPath: resolveStartFolder(host.core().home.user, input),
      properties: ['openDirectory', 'createDirectory'],
    });
    return picked.filePaths[0];
  });
}
