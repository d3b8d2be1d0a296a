import type { Notification } from 'electron';
import type { Activity } from './activity.ts';
import type { Delivery } from './delivery.ts';
import type { ElectronParts } from './electron-parts.ts';
import { type Circumstances, type News, type Notice, nextNotices } from './notices.ts';

interface Notifier {
  /** Tells of a new state. What the first one holds is no news. */
  follow(now: Activity): void;
  /** Withdraws everything, and takes the next state as the first. */
  startOver(): void;
  /** For a notice that is about no run. */
  say(notice: Notice): void;
}

export function createNotifier(
  electron: ElectronParts,
  delivery: Delivery,
  open: (link: string) => void,
  circumstances: () => Circumstances,
): Notifier {
  // Holding each one also keeps it from being collected, which would lose its click.
  const up = new Map<News, Notification>();
  const said = new Map<string, Notification>();
  let before: Activity | undefined;

  function show({ title, body, link }: Notice): Notification {
    const silent = !circumstances().preferences.notification_sound;
    const notification = new electron.Notification({ title, body, silent });
    notification.on('click', () => open(link));
    delivery.show(notification);
    return notification;
  }

  function keepOnly(wanted: News[]): void {
    for (const [news, notification] of up) {
      if (wanted.includes(news)) continue;
      notification.close();
      up.delete(news);
    }
    for (const news of wanted) if (!up.has(news)) up.set(news, show(news));
  }

  return {
    follow(now) {
      keepOnly(nextNotices([...up.keys()], before ?? now, now, circumstances()));
      before = now;
    },
    startOver() {
      keepOnly([]);
      before = undefined;
    },
    say(notice) {
      said.get(notice.link)?.close();
      said.set(notice.link, show(notice));
    },
  };
}
