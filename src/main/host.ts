// What the window and the browser are shown: the user's own home or the sample, and the way from one to the other.

import pLimit from 'p-limit';
import type { ChangeTopic } from '../shared/changes.ts';
import type { About } from '../shared/contracts/page.ts';
import { startApp } from './app.ts';
import { type Core, createCore } from './core/index.ts';
import { createClientBook } from './mcp/client-book.ts';
import type { Home } from './platform/system/home.ts';
import type { Invoke } from './registry/index.ts';
import { freshSample, handOffFirstAction, sampleHome } from './sample/index.ts';
import type { DesktopPort } from './settings/index.ts';

export type Which = 'own' | 'sample';

export interface Host {
  /** That of the home on show. Ask each time, since it changes. */
  core(): Core;
  /** The user's own stays at work while the sample is on show. */
  cores(): Core[];
  invoke: Invoke;
  about(): About;
  onChange(listener: (topic: ChangeTopic) => void): void;
  /** Records where a second app should send its user. */
  announce(whereabouts: string): void;
  /** The sample starts afresh each time. */
  show(which: Which): Promise<void>;
  close(): Promise<void>;
}

export async function startHost(own: Home, { sample }: About, desktop?: DesktopPort): Promise<Host> {
  const listeners: ((topic: ChangeTopic) => void)[] = [];
  const started = new Map<Which, Awaited<ReturnType<typeof start>>>();
  let whereabouts = '';
  const queue = pLimit(1);

  function tell(topic: ChangeTopic): void {
    for (const listener of listeners) listener(topic);
  }

  async function start(which: Which) {
    const home = which === 'own' ? own : sampleHome(own);
    if (which === 'sample') await freshSample(home);
    const clients = createClientBook(() => tell('clients'));
    const port = { mcpActivity: clients.activity, switchHome: show, desktop };
    const core = createCore({ home, app: port });
    const app = await startApp(core, clients);
    try {
      app.announce(whereabouts);
      if (which === 'sample') await handOffFirstAction(core);
      const stopWatching = await core.watch(tell);
      return { which, core, announce: app.announce, close: () => stopWatching().finally(app.close) };
    } catch (error) {
      await app.close();
      throw error;
    }
  }

  async function stop(which: Which): Promise<void> {
    const stopping = started.get(which);
    started.delete(which);
    await stopping?.close();
  }

  function show(which: Which): Promise<void> {
    return queue(async () => {
      if (which === 'sample') await stop('sample');
      shown = started.get(which) ?? (await start(which));
      started.set(which, shown);
      tell('home');
      if (which === 'own') await stop('sample');
    });
  }

  let shown = await start(sample ? 'sample' : 'own');
  started.set(shown.which, shown);

  return {
    core: () => shown.core,
    cores: () => [...started.values()].map(({ core }) => core),
    async invoke(name, input, call) {
      // While the sample is being reset, its old core is closed.
      await queue(() => {});
      return shown.core.invoke(name, input, call);
    },
    about: () => ({ sample: shown.which === 'sample' }),
    onChange: (listener) => void listeners.push(listener),
    announce(where) {
      whereabouts = where;
      for (const { announce } of started.values()) announce(where);
    },
    show,
    close: () => queue(() => stop('sample').finally(() => stop('own'))),
  };
}
