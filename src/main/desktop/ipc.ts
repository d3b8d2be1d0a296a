import type { IpcMainInvokeEvent, WebContents } from 'electron';
import { type About, CHANNELS } from '../../shared/page.ts';
import type { Caller, Invoke } from '../registry/index.ts';
import type { ElectronParts } from './electron-parts.ts';
import type { MainWindow } from './window.ts';

export function serveOverIpc({ ipcMain }: ElectronParts, window: MainWindow, invoke: Invoke, about: About): void {
  const callers = new WeakMap<WebContents, Caller>();

  function callerOf(event: IpcMainInvokeEvent): Caller {
    if (!window.sent(event)) throw new Error('Tarmac answers only its own page');
    const caller = callers.get(event.sender) ?? { door: 'window' };
    callers.set(event.sender, caller);
    return caller;
  }

  ipcMain.handle(CHANNELS.about, (event) => callerOf(event) && about);
  ipcMain.handle(CHANNELS.call, (event, name, input) => invoke(String(name), input, { caller: callerOf(event) }));
}
