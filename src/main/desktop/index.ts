// The only module that loads Electron. The rest of the shell is handed it, so it also runs against a fake.
import { app, BrowserWindow, dialog, ipcMain, Menu, Notification, powerSaveBlocker, shell, Tray } from 'electron';
import { openHome } from '../platform/home.ts';
import { runShell } from './shell.ts';

export function launch(): void {
  const electron = { app, BrowserWindow, dialog, ipcMain, Menu, Notification, powerSaveBlocker, shell, Tray };
  // Not awaited: Electron becomes ready only once its entry module has finished.
  void runShell(electron, openHome(), { sample: process.argv.includes('--sample') });
}
