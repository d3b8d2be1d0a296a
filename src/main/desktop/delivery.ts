// Whether the system shows the notifications that it is given. macOS refuses all those of an unsigned app.
import type { Notification } from 'electron';
import { TarmacError } from '../../shared/errors.ts';
import { withTimeout } from '../platform/async/with-timeout.ts';
import type { ElectronParts } from './electron-parts.ts';

const CONFIRM_TIMEOUT_MS = 10_000;

export interface Delivery {
  /** Shows it. If the system refuses, the dock bounces instead. */
  show(notification: Notification): void;
  /** Why the last one was refused, if it was. */
  failure(): string | undefined;
  /** Calls `send`, and rejects unless the system then shows a notification. */
  confirm(send: () => void): Promise<void>;
}

export function createDelivery({ app }: ElectronParts): Delivery {
  let failure: string | undefined;
  const waiting: (() => void)[] = [];

  function settle(reason: string | undefined): void {
    if (reason && reason !== failure) console.error(`The system refused a notification: ${reason}`);
    failure = reason;
    for (const resolve of waiting.splice(0)) resolve();
  }

  return {
    show(notification) {
      notification.on('show', () => settle(undefined));
      notification.on('failed', (_event, error) => {
        app.dock?.bounce('informational');
        settle(error || 'no reason was given');
      });
      notification.show();
    },
    failure: () => failure,
    async confirm(send) {
      const answered = new Promise<boolean>((resolve) => waiting.push(() => resolve(true)));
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
