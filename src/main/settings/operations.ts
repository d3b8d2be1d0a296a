import os from 'node:os';
import { z } from 'zod';
import { TarmacError } from '../../shared/errors.ts';
import { settingsContracts } from '../../shared/operations/settings.ts';
import { configFile, updateSettings } from '../platform/config/config.ts';
import { repositories, trustedFolders } from '../platform/config/folder-settings.ts';
import { readPreferences } from '../platform/config/preferences.ts';
import { repoPaths } from '../platform/config/repo-paths.ts';
import { findCommand } from '../platform/processes/find-program.ts';
import type { Home } from '../platform/system/home.ts';
import { version } from '../platform/system/package.ts';
import { implement } from '../registry/index.ts';
import type { ConfiguredStore } from '../workflows/store/index.ts';
import { getMcpLaunch, installCommand } from './command.ts';
import type { AppPort } from './ports.ts';
import { chooseStore, describeStore } from './store.ts';

function describeSystem(): string {
  const { electron, node } = process.versions;
  return `${electron ? `Electron ${electron}` : `Node ${node}`} on ${os.type()} ${os.release()} (${process.arch})`;
}

function requirePort<Port>(port: Port | undefined, where: string): Port {
  if (!port) throw new TarmacError('unavailable', `This works only in ${where}`);
  return port;
}

/** One bad key must not break the settings pages of the other keys. `check_config` reports it. */
function readOrUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** For a write with no result. */
const withEmptyResult = async (work: unknown) => Promise.resolve(work).then(() => ({}));

export function createSettingsOperations(
  home: Home,
  app: AppPort | undefined,
  runStore: () => Promise<ConfiguredStore>,
) {
  const desktop = () => requirePort(app?.desktop, "the desktop app's window");

  function untrust(folder: string) {
    const trusted = trustedFolders(home);
    if (!trusted.includes(folder)) throw new TarmacError('not_found', `${folder} is not among the trusted folders`);
    return { trusted_folders: trusted.filter((written) => written !== folder) };
  }

  function forget(repository: string) {
    const all = repositories(home, z.looseObject({}));
    const kept = all.filter(([written]) => written !== repository);
    if (kept.length === all.length) throw new TarmacError('not_found', `The config has no entry for ${repository}`);
    return { repositories: Object.fromEntries(kept) };
  }

  return implement(settingsContracts, {
    get_settings: () => ({
      preferences: readPreferences(home),
      store: describeStore(home),
      trustedFolders: readOrUndefined(() => trustedFolders(home)) ?? [],
      repoPaths: readOrUndefined(() => repoPaths(home)) ?? {},
      desktop: app?.desktop?.state() ?? null,
    }),
    update_preferences: async (changes) => {
      await updateSettings(home, () => changes);
      return readPreferences(home);
    },
    set_store: async ({ store }) => {
      await chooseStore(home, store);
      return { needsRestart: !(await runStore()).canUse(store) };
    },
    untrust_folder: ({ folder }) => withEmptyResult(updateSettings(home, () => untrust(folder))),
    forget_repository: ({ folder }) => withEmptyResult(updateSettings(home, () => forget(folder))),

    get_mcp_clients: () => ({
      ...(app?.mcpActivity() ?? { clients: [], calls: [] }),
      launch: getMcpLaunch(home),
      platform: process.platform,
    }),
    get_about: () => ({
      version,
      system: describeSystem(),
      home: home.root,
      config: configFile(home),
      logs: home.path('logs'),
      command: findCommand('tarmac', home.env.PATH) ?? null,
    }),
    install_command: () => installCommand(home),

    set_start_at_login: ({ enabled }) => withEmptyResult(desktop().setStartAtLogin(enabled)),
    test_notification: () => withEmptyResult(desktop().testNotification()),
    switch_home: ({ to }) => withEmptyResult(requirePort(app, "the app's page").switchHome(to)),
  });
}
