// What the app does outside its windows: the tray, the badge, notifications, the global shortcut and blocking sleep.

import type { BrowserWindow } from 'electron';
import { coalesce } from '../../shared/coalesce.ts';
import { localDay } from '../../shared/days.ts';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { DEFAULT_PREFERENCES, type Preferences } from '../../shared/preferences.ts';
import type { HomeKind, Host } from '../host/index.ts';
import { readPreferences } from '../platform/config/preferences.ts';
import { createShortcutBinder } from './os/global-shortcut.ts';
import { createSleepBlocker } from './os/sleep-blocker.ts';
import { iconFile } from './runtime/app-identity.ts';
import type { ElectronApi } from './runtime/electron-api.ts';
import type { SavedState } from './runtime/saved-state.ts';
import { countInterruptibleRuns, NO_ACTIVITY, readActivity, WINDOW_CALLER } from './status/activity.ts';
import { buildMorningNotice, isBriefDue } from './status/morning-brief-notice.ts';
import type { Notice } from './status/notices.ts';
import { createNotificationSender } from './status/notification-sender.ts';
import { createNotifier } from './status/notifier.ts';
import { createTray } from './status/tray.ts';
import { buildTrayView } from './status/tray-view.ts';
import type { WindowManager } from './windows/window-manager.ts';

interface BackgroundServices {
  refresh(): Promise<void>;
  /** Reloads and applies the preferences. Returns true if the system refused the shortcut. */
  applyPreferences(): boolean;
  /** Rejects unless the system shows the notice. */
  sendTestNotice(notice: Notice): Promise<void>;
  notificationFailure(): string | undefined;
  stop(): void;
}

const MUTE_DURATION_MS = 60 * 60_000;
/** Timers pause while the machine sleeps, so the end of a mute and the time of the brief are found by polling. */
const CLOCK_POLL_MS = 30_000;

const SHORTCUT_REFUSED_NOTICE = {
  title: 'The quick capture shortcut is not available',
  body: 'Another program may have it. Choose another in Settings.',
  link: links.settings('shortcuts'),
};

/** The count of approvals on the dock or the taskbar. Windows has no badge, only a picture over a window's button. */
function showBadge({ app, nativeImage }: ElectronApi, window: BrowserWindow | undefined, count: number): void {
  if (process.platform !== 'win32') return void app.setBadgeCount(count);
  const picture = count > 0 ? nativeImage.createFromPath(iconFile(`badge-${count > 9 ? 'more' : count}`)) : null;
  window?.setOverlayIcon(picture, count > 0 ? `${pluralize(count, 'approval')} waiting` : '');
}

export function startBackgroundServices(
  electron: ElectronApi,
  host: Host,
  windows: WindowManager,
  savedState: SavedState,
): BackgroundServices {
  const preferences: Record<HomeKind, Preferences> = { own: DEFAULT_PREFERENCES, sample: DEFAULT_PREFERENCES };
  let mutedUntil = 0;
  let isStopped = false;
  const isMuted = () => Date.now() < mutedUntil;
  const currentKind = (): HomeKind => (host.about().sample ? 'sample' : 'own');
  /** The user's own home keeps running while the sample is shown. */
  const listHomes = () => host.cores().map((core) => ({ core, kind: core === host.core() ? currentKind() : 'own' }));
  const getNoticeContext = (kind: HomeKind) => ({
    preferences: preferences[kind],
    muted: isMuted(),
    inView: kind === currentKind() ? windows.getFocusedLink() : undefined,
  });

  function openInOwnHome(link: string): void {
    if (currentKind() === 'own') return void windows.open(link);
    windows.openAfterHomeSwitch(link);
    host.switchHome('own').catch(console.error);
  }

  const sender = createNotificationSender(electron);
  const notifiers = {
    own: createNotifier(electron, sender, openInOwnHome, () => getNoticeContext('own')),
    sample: createNotifier(electron, sender, windows.open, () => getNoticeContext('sample')),
  };
  const bindShortcut = createShortcutBinder(electron, () => windows.open(links.capture()));
  const updateSleepBlocker = createSleepBlocker(electron);
  const updateTray = createTray(electron, {
    open: windows.open,
    mute: () => muteUntil(Date.now() + MUTE_DURATION_MS),
    unmute: () => muteUntil(0),
    quit: () => electron.app.quit(),
  });

  async function updateStatus(): Promise<void> {
    const core = host.core();
    const pending = listHomes().map(async (home) => ({ ...home, activity: await readActivity(home.core) }));
    const [activities, interruptibleRuns] = await Promise.all([Promise.all(pending), countInterruptibleRuns(host)]);
    if (core !== host.core()) return;
    for (const { kind, activity } of activities) {
      notifiers[kind].update(activity);
      if (kind !== currentKind()) continue;
      updateTray(buildTrayView(activity, { interruptibleRuns, muted: isMuted() }));
      showBadge(electron, windows.getMainWindow(), activity.approvals.length);
    }
    updateSleepBlocker(activities.flatMap(({ activity }) => activity.runs));
  }
  const refresh = coalesce(async () => (isStopped ? undefined : updateStatus().catch(console.error)));

  function muteUntil(time: number): void {
    mutedUntil = time;
    void refresh();
  }

  function applyPreferences(): boolean {
    for (const { core, kind } of listHomes()) {
      try {
        preferences[kind] = readPreferences(core.home);
      } catch {
        // The page reports the bad config. Until it is fixed, the previous preferences stay in force.
      }
    }
    return bindShortcut(preferences[currentKind()].capture_shortcut);
  }

  async function checkClock(): Promise<void> {
    if (mutedUntil > 0 && !isMuted()) muteUntil(0);
    const now = new Date();
    const { core, kind } = listHomes().find((home) => home.kind === 'own') ?? {
      core: host.core(),
      kind: currentKind(),
    };
    if (!isBriefDue(getNoticeContext(kind), now, savedState.get().briefedOn)) return;
    const today = await core.call('get_today', {}, WINDOW_CALLER);
    savedState.update({ briefedOn: localDay(now) });
    notifiers[kind].show(buildMorningNotice(today));
  }

  // The menu must offer Quit even if the runs cannot be read.
  updateTray(buildTrayView(NO_ACTIVITY, { interruptibleRuns: 0, muted: false }));
  if (applyPreferences()) notifiers[currentKind()].show(SHORTCUT_REFUSED_NOTICE);
  host.onChange((topic) => {
    if (topic === 'home') notifiers.sample.reset();
    // The vault's watcher also watches the config.
    if (topic === 'home' || topic === 'vault') applyPreferences();
    if (topic === 'home' || topic === 'runs') void refresh();
  });
  const clockTimer = setInterval(() => checkClock().catch(console.error), CLOCK_POLL_MS);

  return {
    refresh,
    applyPreferences,
    sendTestNotice: (notice) => sender.sendAndConfirm(() => notifiers[currentKind()].show(notice)),
    notificationFailure: sender.failure,
    stop() {
      isStopped = true;
      clearInterval(clockTimer);
      for (const notifier of Object.values(notifiers)) notifier.reset();
    },
  };
}
