import fs from 'node:fs';
import path from 'node:path';
import type { BrowserWindow } from 'electron';
import { CHANNELS } from '../../shared/contracts/page.ts';
import type { Host } from '../host.ts';
import { isLarge, jsonBytes } from '../platform/async/json-bytes.ts';
import { expandTilde } from '../platform/system/home.ts';
import type { Caller } from '../registry/index.ts';
import type { ElectronParts } from './electron-parts.ts';
import { openFile } from './open-file.ts';
import type { Windows } from './windows.ts';

/** The folder that the field names, or else the user's home. */
function startFolder(user: string, typed: unknown): string {
  const folder = path.resolve(user, expandTilde(typeof typed === 'string' ? typed.trim() : '', user));
  return fs.existsSync(folder) ? folder : user;
}

export function serveOverIpc(electron: ElectronParts, windows: Windows, host: Host): void {
  // One for all the windows, so that Undo in the main one takes back a quick capture.
  const caller: Caller = { door: 'window' };

  function handle(channel: string, answer: (window: BrowserWindow, ...args: unknown[]) => unknown): void {
    electron.ipcMain.handle(channel, (event, ...args) => {
      const window = windows.senderOf(event);
      if (!window) throw new Error('Tarmac answers only its own page');
      return answer(window, ...args);
    });
  }

  handle(CHANNELS.about, host.about);
  handle(CHANNELS.call, async (_, name, input) => {
    const outcome = await host.invoke(String(name), input, { caller });
    // Electron would serialise it in one stall. Bytes it only has to copy.
    return isLarge(outcome) ? jsonBytes(outcome) : outcome;
  });
  handle(CHANNELS.openFile, (_, file) => openFile(electron, file));
  handle(CHANNELS.dismiss, windows.dismiss);
  handle(CHANNELS.pickFolder, async (window, typed) => {
    const picked = await electron.dialog.showOpenDialog(window, {
      // Without it the picker opens in Downloads.
      defaultPath: startFolder(host.core().home.user, typed),
      properties: ['openDirectory', 'createDirectory'],
    });
    return picked.filePaths[0];
  });
}
