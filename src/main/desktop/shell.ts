import { TarmacError } from '../../shared/errors.ts';
import { links } from '../../shared/links.ts';
import { EXIT, type ExitCode } from '../cli/exit.ts';
import { startHost } from '../host.ts';
import type { Home } from '../platform/system/home.ts';
import type { DesktopPort } from '../settings/index.ts';
import { devServerUrl, waitForPreviousApp } from './dev-run.ts';
import type { ElectronParts } from './electron-parts.ts';
import { captureErrors, errorDetail } from './error-log.ts';
import { APP_ID, iconFile } from './identity.ts';
import { serveOverIpc } from './ipc.ts';
import { loginItem, startedAtLogin } from './login-item.ts';
import { loginShellEnv } from './login-shell.ts';
import { openMemory } from './memory.ts';
import { menuTemplate } from './menus.ts';
import { createPresence } from './presence.ts';
import { askThenQuit } from './quit.ts';
import { hasTray } from './tray.ts';
import { createWindows } from './windows.ts';

const TEST_NOTICE = {
  title: 'Notifications are on',
  body: 'Tarmac will tell you here when a run needs you.',
  link: links.settings('notifications'),
};

const linkAskedBy = (commandLine: string[]) => (commandLine.includes('--capture') ? links.capture() : undefined);

/** Resolves to what a later start's command line is handed to. */
async function start(electron: ElectronParts, home: Home, commandLine: string[], exit: (code: ExitCode) => void) {
  const { app, Menu } = electron;
  // In the real app this is `process.env`, so every child gets it.
  const [shellEnv] = await Promise.all([loginShellEnv(home.env), app.whenReady()]);
  Object.assign(home.env, shellEnv);
  // From a clone, the Dock would show Electron's own icon.
  if (!app.isPackaged) app.dock?.setIcon(iconFile('app-mac'));

  const login = loginItem(electron, home);
  // Only a page can ask for these, and there is none until the rest below is built.
  const desktop: DesktopPort = {
    state: () => ({
      startAtLogin: login.isSet(),
      shortcutRefused: presence.applyPreferences(),
      notificationFailure: presence.notificationFailure(),
    }),
    setStartAtLogin: login.set,
    testNotification: () => presence.test(TEST_NOTICE),
  };
  const tray = await hasTray(home.env);
  const host = await startHost(home, { sample: commandLine.includes('--sample') }, desktop);
  host.announce('in its own window, which `tarmac app` brings forward');

  const memory = openMemory(home);
  const windows = createWindows(electron, { memory, hasTray: tray, onMainShown: () => void presence.refresh() });
  const presence = createPresence(electron, host, windows, memory);
  host.onChange(windows.tell);
  serveOverIpc(electron, windows, host);
  const quit = () => askThenQuit(electron, host).catch(console.error);
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate({ ...windows, quit }, process.platform === 'darwin')));

  app.on('activate', () => windows.open());
  // Having a listener is what keeps the app, and so its runs, going without a window.
  app.on('window-all-closed', () => {});
  app.once('will-quit', (event) => {
    event.preventDefault();
    presence.stop();
    host
      .close()
      .catch(console.error)
      .finally(() => exit(EXIT.done));
  });

  await presence.refresh();
  const link = linkAskedBy(commandLine);
  // With no tray, the main window is the only sign that the app is up.
  if (!tray || !(link || startedAtLogin(electron, commandLine))) windows.open();
  if (link) windows.open(link);

  return async (later: string[]) => {
    if (later.includes('--sample') && !host.about().sample) await host.show('sample');
    windows.open(linkAskedBy(later));
  };
}

export async function runShell(electron: ElectronParts, home: Home, commandLine: string[]): Promise<void> {
  const { app, dialog } = electron;
  const stopCapturing = captureErrors(electron, home);
  function exit(code: ExitCode): void {
    stopCapturing();
    app.exit(code);
  }
  function complain(error: unknown): void {
    console.error(error instanceof TarmacError ? `Error: ${error.message}` : error);
    dialog.showErrorBox('Tarmac could not start', errorDetail(home, error));
  }

  try {
    // Electron allows one instance per data folder, so this makes it one per home.
    app.setPath('userData', home.folder('window'));
    if (devServerUrl(electron)) await waitForPreviousApp(home);
    else if (!app.requestSingleInstanceLock()) return exit(EXIT.done);
    // Windows shows no notification without it. Only an installer can register an id of our own.
    if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
    const starting = start(electron, home, commandLine, exit);
    app.on('second-instance', (_event, later) => starting.then((takeOver) => takeOver(later)).catch(complain));
    await starting;
  } catch (error) {
    complain(error);
    exit(EXIT.refused);
  }
}
