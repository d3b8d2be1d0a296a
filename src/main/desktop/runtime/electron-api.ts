import type * as Electron from 'electron';

/** The part of Electron that the app uses. It is passed in, so that tests can supply a fake. */
export type ElectronApi = Pick<
  typeof Electron,
  | 'app'
  | 'BrowserWindow'
  | 'dialog'
  | 'globalShortcut'
  | 'ipcMain'
  | 'Menu'
  | 'nativeImage'
  | 'nativeTheme'
  | 'Notification'
  | 'powerSaveBlocker'
  | 'screen'
  | 'shell'
  | 'Tray'
>;
