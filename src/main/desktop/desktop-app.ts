import { TarmacError } from '../../shared/errors.ts';
import { links } from '../../shared/links.ts';
import { DESKTOP_EXIT } from '../host/exit-codes.ts';
import { startHost } from '../host/index.ts';
import type { Home } from '../platform/system/home.ts';
import type { DesktopPort } from '../settings/index.ts';
import { startBackgroundServices } from './background-services.ts';
import { confirmAndQuit } from './confirm-quit.ts';
import { serveOverIpc } from './ipc.ts';
import { buildMenuTemplate } from './menus.ts';
import { createLoginItem, wasStartedAtLogin } from './os/login-item.ts';
import { readLoginShellEnv } from './os/login-shell.ts';
import { APP_ID, iconFile } from './runtime/app-identity.ts';
import { getDevServerUrl, waitForPreviousApp } from './runtime/dev-server.ts';
import type { ElectronApi } from './runtime/electron-api.ts';
import { captureErrors, formatErrorDetail } from './runtime/error-log.ts';
import { openSavedState } from './runtime/saved-state.ts';
import { hasTray } from './status/tray.ts';
import { createWindowManager } from './windows/window-manager.ts';

const TEST_NOTICE = {
  title: 'Notifications are on',
  body: 'Tarmac will tell you here when a run needs you.',
  link: links.settings('notifications'),
};

const findRequestedLink = (commandLine: string[]) => (commandLine.includes('--capture') ? links.capture() : undefined);

/** Resolves to the handler for the command line of a second instance. */
async function start(electron: ElectronApi, home: Home, commandLine: string[], exit: (code: number) => void) {
  const { app, Menu } = electron;
  // In the real app this is `process.env`, so every child gets it.
  const [shellEnv] = await Promise.all([readLoginShellEnv(home.env), app.whenReady()]);
  Object.assign(home.env, shellEnv);
  // From a clone, the Dock would show Electron's own icon.
  if (!app.isPackaged) app.dock?.setIcon(iconFile('app-mac'));

  const login = createLoginItem(electron, home);
  // `background` is defined below. Only a page calls these, and no page exists before then.
  const desktop: DesktopPort = {
    state: () => ({
      startAtLogin: login.isSet(),
      shortcutRefused: background.applyPreferences(),
      notificationFailure: background.notificationFailure(),
    }),
    setStartAtLogin: login.set,
    testNotification: () => background.sendTestNotice(TEST_NOTICE),
  };
  const isTrayAvailable = await hasTray(home.env);
  const host = await startHost(home, { sample: commandLine.includes('--sample') }, desktop);
  host.setLocation('in its own window, which `tarmac app` brings forward');

  const savedState = openSavedState(home);
  const windows = createWindowManager(electron, {
    savedState,
    hasTray: isTrayAvailable,
    onMainShown: () => void background.refresh(),
  });
  const background = startBackgroundServices(electron, host, windows, savedState);
  host.onChange(windows.broadcastChange);
  serveOverIpc(electron, windows, host);
  const quit = () => confirmAndQuit(electron, host).catch(console.error);
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(buildMenuTemplate({ ...windows, quit }, process.platform === 'darwin')),
  );

  app.on('activate', () => windows.open());
  // Having a listener is what keeps the app, and so its runs, going without a window.
  app.on('window-all-closed', () => {});
  app.once('will-quit', (event) => {
    event.preventDefault();
    background.stop();
    host
      .close()
      .catch(console.error)
      .finally(() => exit(DESKTOP_EXIT.quit));
  });

  await background.refresh();
  const link = findRequestedLink(commandLine);
  // With no tray, the main window is the only sign that the app is up.
  if (!isTrayAvailable || !(link || wasStartedAtLogin(electron, commandLine))) windows.open();
  if (link) windows.open(link);

  return async (secondCommandLine: string[]) => {
    if (secondCommandLine.includes('--sample') && !host.about().sample) await host.switchHome('sample');
    windows.open(findRequestedLink(secondCommandLine));
  };
}

export async function runDesktopApp(electron: ElectronApi, home: Home, commandLine: string[]): Promise<void> {
  const { app, dialog } = electron;
  const stopCapturing = captureErrors(electron, home);
  function exit(code: number): void {
    stopCapturing();
    app.exit(code);
  }
  function reportStartFailure(error: unknown): void {
    console.error(error instanceof TarmacError ? `Error: ${error.message}` : error);
    dialog.showErrorBox('Tarmac could not start', formatErrorDetail(home, error));
  }

  try {
    // Electron allows one instance per data folder, so this makes it one per home.
    app.setPath('userData', home.folder('window'));
    if (getDevServerUrl(electron)) await waitForPreviousApp(home);
    else if (!app.requestSingleInstanceLock()) return exit(DESKTOP_EXIT.quit);
    // Windows shows no notification without it. Only an installer can register an id of our own.
    if (process.platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
    const starting = start(electron, home, commandLine, exit);
    app.on('second-instance', (_event, secondCommandLine) =>
      starting.then((handleSecondInstance) => handleSecondInstance(secondCommandLine)).catch(reportStartFailure),
    );
    await starting;
  } catch (error) {
    reportStartFailure(error);
    exit(DESKTOP_EXIT.cannotStart);
  }
}
