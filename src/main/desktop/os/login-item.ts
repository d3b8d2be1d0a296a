// Starting at login. The system keeps this setting, since the user can change it there too.
import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { writeAtomically } from '../../platform/files/atomic-file.ts';
import type { Home } from '../../platform/system/home.ts';
import { packagePath } from '../../platform/system/package.ts';
import { APP_ID } from '../runtime/app-identity.ts';
import type { ElectronApi } from '../runtime/electron-api.ts';

const AT_LOGIN_FLAG = '--at-login';

interface LoginItem {
  isSet(): boolean;
  set(enabled: boolean): void | Promise<void>;
}

/** Quotes an argument as the Desktop Entry Specification requires: once for `Exec`, then again as a string value. */
const quoteExecArgument = (argument: string) =>
  `"${argument.replace(/["`$\\]/g, '\\$&')}"`.replaceAll('\\', '\\\\').replaceAll('%', '%%');

/** Electron has no login items on Linux. */
function createAutostartEntry({ env, user }: Home, args: string[]): LoginItem {
  const file = path.join(env.XDG_CONFIG_HOME || path.join(user, '.config'), 'autostart', `${APP_ID}.desktop`);
  const exec = [process.execPath, ...args].map(quoteExecArgument).join(' ');
  const entry = `[Desktop Entry]\nType=Application\nName=Tarmac\nExec=${exec}\n`;
  return {
    isSet: () => fs.existsSync(file),
    set: (enabled) => (enabled ? writeAtomically(file, entry) : fs.rmSync(file, { force: true })),
  };
}

export function createLoginItem({ app }: ElectronApi, home: Home): LoginItem {
  const args = app.isPackaged ? [AT_LOGIN_FLAG] : [packagePath(), AT_LOGIN_FLAG];
  if (process.platform === 'linux') return createAutostartEntry(home, args);
  // Electron quotes each argument itself.
  return {
    isSet: () => app.getLoginItemSettings({ args }).openAtLogin,
    set(openAtLogin) {
      // macOS passes no arguments, so it would start a bare Electron.
      if (openAtLogin && process.platform === 'darwin' && !app.isPackaged)
        throw new TarmacError('unavailable', 'On macOS only the packaged app can start at login');
      app.setLoginItemSettings({ openAtLogin, args });
      // That call reports no failure.
      const actual = app.getLoginItemSettings({ args });
      if (actual.openAtLogin === openAtLogin) return;
      throw new TarmacError(
        'unavailable',
        actual.status === 'requires-approval'
          ? 'macOS wants your approval. Allow Tarmac in System Settings, under General, Login Items.'
          : `The system did not ${openAtLogin ? 'add Tarmac to' : 'remove Tarmac from'} the apps that start at login`,
      );
    },
  };
}

export const wasStartedAtLogin = ({ app }: ElectronApi, commandLine: string[]): boolean =>
  commandLine.includes(AT_LOGIN_FLAG) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);
