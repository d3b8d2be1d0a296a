import type { Notification } from 'electron';
import type { ElectronApi } from '../runtime/electron-api.ts';
import type { Activity } from './activity.ts';
import { type ActivityNotice, computeNotices, type Notice, type NoticeContext } from './notices.ts';
import type { NotificationSender } from './notification-sender.ts';

interface Notifier {
  /** Notifies about what has changed since the previous call. The first call only records the state. */
  update(current: Activity): void;
  /** Withdraws the notices about runs and approvals, and forgets the previous state. */
  reset(): void;
  /** Shows a notice that is not about a run. It replaces an earlier one with the same link. */
  show(notice: Notice): void;
}

export function createNotifier(
  electron: ElectronApi,
  sender: NotificationSender,
  open: (link: string) => void,
  getContext: () => NoticeContext,
): Notifier {
  // These references also prevent garbage collection, after which a click on the notification would be lost.
  const visible = new Map<ActivityNotice, Notification>();
  const standalone = new Map<string, Notification>();
  let previous: Activity | undefined;

  function createAndShow({ title, body, link }: Notice): Notification {
    const silent = !getContext().preferences.notification_sound;
    const notification = new electron.Notification({ title, body, silent });
    notification.on('click', () => open(link));
    sender.show(notification);
    return notification;
  }

  function showOnly(wanted: ActivityNotice[]): void {
    for (const [notice, notification] of visible) {
      if (wanted.includes(notice)) continue;
      notification.close();
      visible.delete(notice);
    }
    for (const notice of wanted) if (!visible.has(notice)) visible.set(notice, createAndShow(notice));
  }

  return {
    update(current) {
      showOnly(computeNotices([...visible.keys()], previous ?? current, current, getContext()));
      previous = current;
    },
    reset() {
      showOnly([]);
      previous = undefined;
    },
    show(notice) {
      standalone.get(notice.link)?.close();
      standalone.set(notice.link, createAndShow(notice));
    },
  };
}
