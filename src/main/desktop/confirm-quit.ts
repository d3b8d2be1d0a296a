import { pluralize } from '../../shared/format-text.ts';
import type { Host } from '../host/index.ts';
import type { ElectronApi } from './runtime/electron-api.ts';
import { countInterruptibleRuns } from './status/activity.ts';

/**
 * The menu's Quit asks first, since its shortcut is easily pressed. Other ways to quit do not, so a log-out is never
 * blocked.
 */
export async function confirmAndQuit({ app, dialog }: ElectronApi, host: Host): Promise<void> {
  // A store that cannot be read must not prevent quitting.
  const count = await countInterruptibleRuns(host).catch(() => 0);
  if (count > 0) {
    const { response } = await dialog.showMessageBox({
      type: 'question',
      message: `Quit and interrupt ${pluralize(count, 'run')}?`,
      detail:
        'An interrupted run can be resumed, and repeats the step that it was on. Closing the window leaves runs going.',
      buttons: ['Quit', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
    });
    if (response !== 0) return;
  }
  app.quit();
}
