// How the app shows outside its windows: the tray, the badge, notifications, the global shortcut and keeping awake.
import { coalesce } from '../../shared/coalesce.ts';
import { localDay } from '../../shared/days.ts';
import { links } from '../../shared/links.ts';
import { DEFAULT_PREFERENCES, type Preferences } from '../../shared/preferences.ts';
import type { Host, Which } from '../host.ts';
import { readPreferences } from '../platform/config/preferences.ts';
import { NO_ACTIVITY, readActivity, SHELL } from './activity.ts';
import { showBadge } from './badge.ts';
import { createDelivery } from './delivery.ts';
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
  /** Rejects unless the system shows it. */
  test(notice: Notice): Promise<void>;
  notificationFailure(): string | undefined;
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
  const preferences: Record<Which, Preferences> = { own: DEFAULT_PREFERENCES, sample: DEFAULT_PREFERENCES };
  let mutedUntil = 0;
  let isStopped = false;
  const isMuted = () => Date.now() < mutedUntil;
  const shown = (): Which => (host.about().sample ? 'sample' : 'own');
  /** The user's own home stays at work behind the sample. */
  const homes = () => host.cores().map((core) => ({ core, which: core === host.core() ? shown() : 'own' }));
  const circumstances = (which: Which) => ({
    preferences: preferences[which],
    muted: isMuted(),
    inView: which === shown() ? windows.linkInView() : undefined,
  });

  function openInOwnHome(link: string): void {
    if (shown() === 'own') return void windows.open(link);
    windows.openInNextHome(link);
    host.show('own').catch(console.error);
  }

  const delivery = createDelivery(electron);
  const notifiers = {
    own: createNotifier(electron, delivery, openInOwnHome, () => circumstances('own')),
    sample: createNotifier(electron, delivery, windows.open, () => circumstances('sample')),
  };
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
    const reading = homes().map(async (home) => ({ ...home, activity: await readActivity(home.core) }));
    const [all, atStake] = await Promise.all([Promise.all(reading), runsAtStake(host)]);
    if (core !== host.core()) return;
    for (const { which, activity } of all) {
      notifiers[which].follow(activity);
      if (which !== shown()) continue;
      showInTray(trayView(activity, { atStake, muted: isMuted() }));
      showBadge(electron, windows.main(), activity.approvals.length);
    }
    stayAwake(all.flatMap(({ activity }) => activity.runs));
  }
  const refresh = coalesce(async () => (isStopped ? undefined : show().catch(console.error)));

  function muteUntil(time: number): void {
    mutedUntil = time;
    void refresh();
  }

  function applyPreferences(): boolean {
    for (const { core, which } of homes()) {
      try {
        preferences[which] = readPreferences(core.home);
      } catch {
        // The page says what is wrong with the config. Until it is mended, the last ones stand.
      }
    }
    return bindShortcut(preferences[shown()].capture_shortcut);
  }

  async function glance(): Promise<void> {
    if (mutedUntil > 0 && !isMuted()) muteUntil(0);
    const now = new Date();
    const { core, which } = homes().find((home) => home.which === 'own') ?? { core: host.core(), which: shown() };
    if (!isBriefDue(circumstances(which), now, memory.recall().briefedOn)) return;
    const today = await core.call('get_today', {}, SHELL);
    memory.keep({ briefedOn: localDay(now) });
    notifiers[which].say(morningNotice(today));
  }

  // The menu must offer Quit even if the runs cannot be read.
  showInTray(trayView(NO_ACTIVITY, { atStake: 0, muted: false }));
  if (applyPreferences()) notifiers[shown()].say(SHORTCUT_REFUSED);
  host.onChange((topic) => {
    if (topic === 'home') notifiers.sample.startOver();
    // The vault's watcher also watches the config.
    if (topic === 'home' || topic === 'vault') applyPreferences();
    if (topic === 'home' || topic === 'runs') void refresh();
  });
  const glancing = setInterval(() => glance().catch(console.error), GLANCE_MS);

  return {
    refresh,
    applyPreferences,
    test: (notice) => delivery.confirm(() => notifiers[shown()].say(notice)),
    notificationFailure: delivery.failure,
    stop() {
      isStopped = true;
      clearInterval(glancing);
      for (const notifier of Object.values(notifiers)) notifier.startOver();
    },
  };
}
