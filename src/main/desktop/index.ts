// The only module that loads Electron. The rest of the shell is handed it, so it also runs against a fake.
import electron from 'electron';
import { openHome } from '../platform/system/home.ts';
import { runShell } from './shell.ts';

export function launch(): void {
  // Not awaited: Electron becomes ready only once its entry module has finished.
  void runShell(electron, openHome(), process.argv);
}
