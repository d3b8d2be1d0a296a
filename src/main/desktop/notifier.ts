import type { Notification } from 'electron';
import type { Activity } from './activity.ts';
import type { ElectronParts } from './electron-parts.ts';
import { type Notice, nextNotices } from './notices.ts';
import type { MainWindow } from './window.ts';

/** Returns the function to tell of each new state. What the first one holds is no news. */
export function createNotifier(electron: ElectronParts, window: MainWindow) {
  // Holding each one also keeps it from being collected, which would lose its click.
  const up = new Map<Notice, Notification>();
  let before: Activity | undefined;

  function show(notice: Notice): void {
    const notification = new electron.Notification({ title: notice.title, body: notice.body, silent: true });
    notification.on('click', () => window.open(notice.link));
    notification.show();
    up.set(notice, notification);
  }

  return (now: Activity): void => {
    const wanted = nextNotices([...up.keys()], before ?? now, now, window.linkInView());
    before = now;
    for (const [notice, notification] of up) {
      if (wanted.includes(notice)) continue;
      notification.close();
      up.delete(notice);
    }
    for (const notice of wanted) if (!up.has(notice)) show(notice);
  };
}
