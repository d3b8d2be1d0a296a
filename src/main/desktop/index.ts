// The only module that loads Electron. The others receive it as an argument, so tests can run them against a fake.
import electron from 'electron';
import { openHome } from '../platform/system/home.ts';
import { runDesktopApp } from './desktop-app.ts';

export function launch(): void {
  // The terminal or pipe that started the app may close before the app does.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  // Not awaited: Electron becomes ready only once its entry module has finished.
  void runDesktopApp(electron, openHome(), process.argv);
}
