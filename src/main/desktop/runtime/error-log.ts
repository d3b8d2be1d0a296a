// An app that was started from the Dock or the Start menu has no console, so its errors also go to a file.
import { format } from 'node:util';
import { messageOf } from '../../../shared/errors.ts';
import { truncate } from '../../../shared/format-text.ts';
import { redactPasswords } from '../../../shared/redact-passwords.ts';
import { appendToLog } from '../../platform/files/rotating-log.ts';
import type { Home } from '../../platform/system/home.ts';
import type { ElectronApi } from './electron-api.ts';

const MAX_ENTRY_CHARACTERS = 20_000;
const MAX_SHOWN_CHARACTERS = 500;

export const errorLogFile = (home: Home): string => home.path('logs', 'app.log');

/** The text of a dialog about an error. */
export const formatErrorDetail = (home: Home, error: unknown): string =>
  `${truncate(redactPasswords(messageOf(error)), MAX_SHOWN_CHARACTERS)}\n\nThe details are in ${errorLogFile(home)}`;

/** Copies `console.error` to the log, and shows uncaught errors in a dialog. Returns a function that undoes this. */
export function captureErrors({ app, dialog, shell }: ElectronApi, home: Home): () => void {
  const file = errorLogFile(home);
  const originalConsoleError = console.error;
  console.error = (...parts) => {
    originalConsoleError(...parts);
    const entry = redactPasswords(format(...parts)).slice(0, MAX_ENTRY_CHARACTERS);
    appendToLog(file, `${new Date().toISOString()} ${entry}`);
  };

  // An error in a timer comes again and again, and must not bury the screen in dialogs.
  const reported = new Set<string>();
  let isDialogOpen = false;

  async function report(detail: string): Promise<void> {
    await app.whenReady();
    const { response } = await dialog.showMessageBox({
      type: 'error',
      message: 'Tarmac met an unexpected error',
      detail: `${detail}\n\nTarmac is still running. If it misbehaves, quit it and start it again.`,
      buttons: ['OK', 'Show the log'],
      defaultId: 0,
      cancelId: 0,
    });
    if (response === 1) shell.showItemInFolder(file);
  }

  function onUncaught(error: unknown): void {
    console.error('Uncaught:', error);
    const detail = formatErrorDetail(home, error);
    if (isDialogOpen || reported.has(detail)) return;
    reported.add(detail);
    isDialogOpen = true;
    report(detail)
      .catch(console.error)
      .finally(() => {
        isDialogOpen = false;
      });
  }

  process.on('uncaughtException', onUncaught).on('unhandledRejection', onUncaught);
  return () => {
    console.error = originalConsoleError;
    process.off('uncaughtException', onUncaught).off('unhandledRejection', onUncaught);
  };
}
