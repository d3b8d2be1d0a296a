// Runs the core behind the window or the browser, and switches it between the user's own home and the sample.

import pLimit from 'p-limit';
import type { ChangeTopic } from '../../shared/changes.ts';
import type { About } from '../../shared/contracts/page.ts';
import { type Core, createCore } from '../core/index.ts';
import { createClientTracker } from '../mcp/client-tracker.ts';
import type { Home } from '../platform/system/home.ts';
import type { Invoke } from '../registry/index.ts';
import { handOffFirstAction, openSampleHome, resetSample } from '../sample/index.ts';
import type { DesktopPort } from '../settings/index.ts';
import { startApp } from './app.ts';
import { isAppRunning } from './app-lock.ts';

export type HomeKind = 'own' | 'sample';

export interface Host {
  /** The core of the home that is being shown. Do not cache it, since it changes when the user switches. */
  core(): Core;
  /** Every running core. The user's own home keeps running while the sample is shown. */
  cores(): Core[];
  invoke: Invoke;
  about(): About;
  onChange(listener: (topic: ChangeTopic) => void): void;
  /** Records where to find this app, for the error that a second instance prints. */
  setLocation(location: string): void;
  /** Switches to a home. The sample is reset each time. */
  switchHome(kind: HomeKind): Promise<void>;
  close(): Promise<void>;
}

/** Whether an app is running for this home, or for its sample. */
export const isHostRunning = (home: Home): boolean => [home, openSampleHome(home)].some(isAppRunning);

export async function startHost(ownHome: Home, { sample }: About, desktop?: DesktopPort): Promise<Host> {
  const listeners: ((topic: ChangeTopic) => void)[] = [];
  const started = new Map<HomeKind, Awaited<ReturnType<typeof start>>>();
  let location = '';
  const queue = pLimit(1);

  function emitChange(topic: ChangeTopic): void {
    for (const listener of listeners) listener(topic);
  }

  async function start(kind: HomeKind) {
    const home = kind === 'own' ? ownHome : openSampleHome(ownHome);
    // A sample that another app is using is left alone, and `startApp` then says where to find that app.
    if (kind === 'sample' && !isAppRunning(home)) await resetSample(home);
    const clients = createClientTracker(() => emitChange('clients'));
    const port = { mcpActivity: clients.activity, switchHome, desktop };
    const core = createCore({ home, app: port });
    const app = await startApp(core, clients);
    try {
      app.setLocation(location);
      if (kind === 'sample') await handOffFirstAction(core);
      const stopWatching = await core.watch(emitChange);
      return { kind, core, setLocation: app.setLocation, close: () => stopWatching().finally(app.close) };
    } catch (error) {
      await app.close();
      throw error;
    }
  }

  async function stop(kind: HomeKind): Promise<void> {
    const stopping = started.get(kind);
    started.delete(kind);
    await stopping?.close();
  }

  function switchHome(kind: HomeKind): Promise<void> {
    return queue(async () => {
      if (kind === 'sample') await stop('sample');
      current = started.get(kind) ?? (await start(kind));
      started.set(kind, current);
      emitChange('home');
      if (kind === 'own') await stop('sample');
    });
  }

  let current = await start(sample ? 'sample' : 'own');
  started.set(current.kind, current);

  return {
    core: () => current.core,
    cores: () => [...started.values()].map(({ core }) => core),
    async invoke(name, input, call) {
      // Waits for a switch in progress, during which the previous core may already be closed.
      await queue(() => {});
      return current.core.invoke(name, input, call);
    },
    about: () => ({ sample: current.kind === 'sample' }),
    onChange: (listener) => void listeners.push(listener),
    setLocation(newLocation) {
      location = newLocation;
      for (const { setLocation } of started.values()) setLocation(newLocation);
    },
    switchHome,
    close: () => queue(() => stop('sample').finally(() => stop('own'))),
  };
}
