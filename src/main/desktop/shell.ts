import { coalesce } from '../../shared/coalesce.ts';
import { messageOf } from '../../shared/errors.ts';
import { links } from '../../shared/links.ts';
import type { About } from '../../shared/page.ts';
import { EXIT } from '../cli/exit.ts';
import type { Home } from '../platform/home.ts';
import { sampleHome, startSampleOrOwn } from '../sample/index.ts';
import { readActivity } from './activity.ts';
import type { ElectronParts } from './electron-parts.ts';
import { serveOverIpc } from './ipc.ts';
import { loginShellEnv } from './login-shell.ts';
import { createNotifier } from './notifier.ts';
import { createTray } from './tray.ts';
import { trayView } from './tray-view.ts';
import { createWakefulness } from './wakefulness.ts';
import { mainWindow } from './window.ts';

const linkAskedBy = (commandLine: string[]) => (commandLine.includes('--capture') ? links.capture() : undefined);

async function start(electron: ElectronParts, home: Home, about: About): Promise<void> {
  const { app } = electron;
  const { core, app: running } = await startSampleOrOwn(home, about);
  running.announce('in its own window, which `tarmac app` brings forward');

  const window = mainWindow(electron);
  const showInTray = createTray(electron, window.open);
  const notify = createNotifier(electron, window);
  const stayAwake = createWakefulness(electron);
  const refresh = coalesce(() =>
    readActivity(core)
      .then((activity) => {
        showInTray(trayView(activity));
        notify(activity);
        stayAwake(activity);
      })
      .catch(console.error),
  );
  // The menu must offer Quit even if the runs cannot be read.
  showInTray(trayView({ approvals: [], runs: [] }));
  serveOverIpc(electron, window, core.invoke, about);

  const stopWatching = await core.watch((topic) => {
    window.tell(topic);
    if (topic === 'runs') void refresh();
  });
  await refresh();

  app.on('second-instance', (_event, commandLine) => window.open(linkAskedBy(commandLine)));
  app.on('activate', () => window.open());
  // Having a listener is what keeps the app, and so its runs, going without a window.
  app.on('window-all-closed', () => {});
  app.once('will-quit', (event) => {
    event.preventDefault();
    stopWatching()
      .then(() => running.close())
      .catch(console.error)
      .finally(() => app.exit(EXIT.done));
  });
  window.open(linkAskedBy(process.argv));
}

export async function runShell(electron: ElectronParts, home: Home, about: About): Promise<void> {
  const { app, dialog } = electron;
  try {
    // Electron allows one instance per data folder, so this makes it one per home.
    app.setPath('userData', (about.sample ? sampleHome(home) : home).folder('window'));
    if (!app.requestSingleInstanceLock()) return app.exit(EXIT.done);
    // In the real app this is `process.env`, so every child gets it.
    const [shellEnv] = await Promise.all([loginShellEnv(home.env), app.whenReady()]);
    Object.assign(home.env, shellEnv);
    // Windows shows no notification without it.
    if (process.platform === 'win32') app.setAppUserModelId(process.execPath);
    await start(electron, home, about);
  } catch (error) {
    console.error(`Error: ${messageOf(error)}`);
    dialog.showErrorBox('Tarmac could not start', messageOf(error));
    app.exit(EXIT.refused);
  }
}
