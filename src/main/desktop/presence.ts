// How the app shows outside its windows: the tray, the badge, notifications, the global shortcut and keeping awake.
import { coalesce } from '../../shared/coalesce.ts';
import { localDay } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import { type Preferences, USUAL_PREFERENCES } from '../../shared/operations/settings.ts';
import type { Host } from '../host.ts';
import { readPreferences } from '../platform/preferences.ts';
import { NO_ACTIVITY, readActivity, SHELL } from './activity.ts';
import { showBadge } from './badge.ts';
import type { ElectronParts } from './electron-parts.ts';
import type { Memory } from './memory.ts';
import { isBriefDue, morningNotice } from './morning.ts';
import type { Notice } from './notices.ts';
import { createNotifier } from './notifier.ts';
import { runsAtStake } from './quit.ts';
import { createShortcut } from './shortcut.ts';
import { createTray } from './tray.ts';
import { trayView } from './tray-view.ts';
import { createWakefulness } from './wakefulness.ts';
import type { Windows } from './windows.ts';

interface Presence {
  refresh(): Promise<void>;
  /** Takes up the preferences as they are now, and says whether the system refused the shortcut. */
  applyPreferences(): boolean;
  say(notice: Notice): void;
  stop(): void;
}

const MUTE_MS = 60 * 60_000;
/** A timer stands still while the machine sleeps, so the clock is looked at instead. */
const GLANCE_MS = 30_000;

const SHORTCUT_REFUSED = {
  title: 'The quick capture shortcut is not available',
  body: 'Another program may have it. Choose another in Settings.',
  link: links.settings('shortcuts'),
};

export function createPresence(electron: ElectronParts, host: Host, windows: Windows, memory: Memory): Presence {
  let preferences: Preferences = USUAL_PREFERENCES;
  let mutedUntil = 0;
  let isStopped = false;
  const circumstances = () => ({ preferences, muted: Date.now() < mutedUntil, inView: windows.linkInView() });

  const notifier = createNotifier(electron, windows.open, circumstances);
  const bindShortcut = createShortcut(electron, () => windows.open(links.capture()));
  const stayAwake = createWakefulness(electron);
  const showInTray = createTray(electron, {
    open: windows.open,
    mute: () => muteUntil(Date.now() + MUTE_MS),
    unmute: () => muteUntil(0),
    quit: () => electron.app.quit(),
  });

  async function show(): Promise<void> {
    const core = host.core();
    const [activity, atStake] = await Promise.all([readActivity(core), runsAtStake(host)]);
    if (core !== host.core()) return;
    showInTray(trayView(activity, { atStake, muted: circumstances().muted }));
    showBadge(electron, windows.main(), activity.approvals.length);
    notifier.follow(activity);
    stayAwake(activity);
  }
  const refresh = coalesce(async () => (isStopped ? undefined : show().catch(console.error)));

  function muteUntil(time: number): void {
    mutedUntil = time;
    void refresh();
  }

  function applyPreferences(): boolean {
    try {
      preferences = readPreferences(host.core().home);
    } catch {
      // The page says what is wrong with the config. Until it is mended, the last ones stand.
    }
    return bindShortcut(preferences.capture_shortcut);
  }

  async function glance(): Promise<void> {
    if (mutedUntil > 0 && !circumstances().muted) muteUntil(0);
    const now = new Date();
    if (!isBriefDue(circumstances(), now, memory.recall().briefedOn)) return;
    const today = await host.core().call('get_today', {}, SHELL);
    memory.keep({ briefedOn: localDay(now) });
    notifier.say(morningNotice(today));
  }

  // The menu must offer Quit even if the runs cannot be read.
  showInTray(trayView(NO_ACTIVITY, { atStake: 0, muted: false }));
  if (applyPreferences()) notifier.say(SHORTCUT_REFUSED);
  host.onChange((topic) => {
    if (topic === 'home') notifier.startOver();
    // The vault's watcher also watches the config.
    if (topic === 'home' || topic === 'vault') applyPreferences();
    if (topic === 'home' || topic === 'runs') void refresh();
  });
  const glancing = setInterval(() => glance().catch(console.error), GLANCE_MS);

  return {
    refresh,
    applyPreferences,
    say: notifier.say,
    stop() {
      isStopped = true;
      clearInterval(glancing);
      notifier.startOver();
    },
  };
}
