import os from 'node:os';
import { z } from 'zod';
import { TarmacError } from '../../shared/errors.ts';
import * as contracts from '../../shared/operations/settings.ts';
import { configFile, updateSettings } from '../platform/config/config.ts';
import { repositories, trustedFolders } from '../platform/config/folder-settings.ts';
import { readPreferences } from '../platform/config/preferences.ts';
import { repoPaths } from '../platform/config/repo-paths.ts';
import { findCommand } from '../platform/processes/find-program.ts';
import type { Home } from '../platform/system/home.ts';
import { version } from '../platform/system/package.ts';
import { implement, type Operation } from '../registry/index.ts';
import type { ConfiguredStore } from '../workflows/index.ts';
import { installCommand, mcpLaunch } from './command.ts';
import type { AppPort } from './ports.ts';
import { chooseStore, describeStore } from './store.ts';

function describeSystem(): string {
  const { electron, node } = process.versions;
  return `${electron ? `Electron ${electron}` : `Node ${node}`} on ${os.type()} ${os.release()} (${process.arch})`;
}

function needed<Port>(port: Port | undefined, where: string): Port {
  if (!port) throw new TarmacError('unavailable', `This works only in ${where}`);
  return port;
}

/** One bad key must not shut the pages of the others. `check_config` reports it. */
function unlessInvalid<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** For a write that has nothing to tell. */
const done = async (work: unknown) => Promise.resolve(work).then(() => ({}));

export function settingsOperations(
  home: Home,
  app: AppPort | undefined,
  runStore: () => Promise<ConfiguredStore>,
): Operation[] {
  const desktop = () => needed(app?.desktop, "the desktop app's window");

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

  return [
    implement(contracts.getSettings, () => ({
      preferences: readPreferences(home),
      store: describeStore(home),
      trustedFolders: unlessInvalid(() => trustedFolders(home)) ?? [],
      repoPaths: unlessInvalid(() => repoPaths(home)) ?? {},
      desktop: app?.desktop?.state() ?? null,
    })),
    implement(contracts.updatePreferences, async (changes) => {
      await updateSettings(home, () => changes);
      return readPreferences(home);
    }),
    implement(contracts.setStore, async ({ store }) => {
      await chooseStore(home, store);
      return { needsRestart: !(await runStore()).canUse(store) };
    }),
    implement(contracts.untrustFolder, ({ folder }) => done(updateSettings(home, () => untrust(folder)))),
    implement(contracts.forgetRepository, ({ folder }) => done(updateSettings(home, () => forget(folder)))),

    implement(contracts.getMcpClients, () => ({
      ...(app?.mcpActivity() ?? { clients: [], calls: [] }),
      launch: mcpLaunch(home),
      platform: process.platform,
    })),
    implement(contracts.getAbout, () => ({
      version,
      system: describeSystem(),
      home: home.root,
      config: configFile(home),
      logs: home.path('logs'),
      command: findCommand('tarmac', home.env.PATH) ?? null,
    })),
    implement(contracts.installCommand, () => installCommand(home)),

    implement(contracts.setStartAtLogin, ({ enabled }) => done(desktop().setStartAtLogin(enabled))),
    implement(contracts.testNotification, () => done(desktop().testNotification())),
    implement(contracts.switchHome, ({ to }) => done(needed(app, "the app's page").switchHome(to))),
  ];
}
