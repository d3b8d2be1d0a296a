// Shows notifications, and tracks whether the system accepted them. macOS refuses all those of an unsigned app.
import type { Notification } from 'electron';
import { TarmacError } from '../../../shared/errors.ts';
import { withTimeout } from '../../platform/async/with-timeout.ts';
import type { ElectronApi } from '../runtime/electron-api.ts';

const CONFIRM_TIMEOUT_MS = 10_000;

export interface NotificationSender {
  /** If the system refuses the notification, the dock icon bounces instead. */
  show(notification: Notification): void;
  /** Why the last one was refused, if it was. */
  failure(): string | undefined;
  /** Calls `send`, and rejects unless the system then shows a notification. */
  sendAndConfirm(send: () => void): Promise<void>;
}

export function createNotificationSender({ app }: ElectronApi): NotificationSender {
  let failure: string | undefined;
  const waiters: (() => void)[] = [];

  function recordResult(reason: string | undefined): void {
    if (reason && reason !== failure) console.error(`The system refused a notification: ${reason}`);
    failure = reason;
    for (const resolve of waiters.splice(0)) resolve();
  }

  return {
    show(notification) {
      notification.on('show', () => recordResult(undefined));
      notification.on('failed', (_event, error) => {
        app.dock?.bounce('informational');
        recordResult(error || 'no reason was given');
      });
      notification.show();
    },
    failure: () => failure,
    async sendAndConfirm(send) {
      const answered = new Promise<boolean>((resolve) => waiters.push(() => resolve(true)));
      send();
      if (!(await withTimeout(CONFIRM_TIMEOUT_MS, answered)))
        throw new TarmacError(
          'unavailable',
          'The system has not shown it. If it asks you to allow it, do so and try again.',
        );
      if (failure) throw new TarmacError('unavailable', `The system refused the notification: ${failure}`);
    },
  };
}
