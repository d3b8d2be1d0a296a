// What the window and `tarmac serve` share: being the one app of a home, with its queue, schedules and socket.
import fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { TarmacError } from '../shared/errors.ts';
import type { Core } from './core/index.ts';
import type { ClientBook } from './mcp/client-book.ts';
import { acquireLock, isLocked } from './platform/files/lock.ts';
import { readText } from './platform/files/read.ts';
import type { Home } from './platform/system/home.ts';

export interface App {
  /** Records where a second app should send its user: a URL, or words such as "in its own window". */
  announce(whereabouts: string): void;
  /** Stops the socket, and the core with its runs. */
  close(): Promise<void>;
}

const lockFile = (home: Home) => home.path('locks', 'app');
const whereaboutsFile = (home: Home) => home.path('locks', 'app.txt');

export const isAppUp = (home: Home): boolean => isLocked(lockFile(home));

/** What the app that is up has announced, if one is and it has. */
export const whereabouts = (home: Home): string | undefined =>
  (isAppUp(home) && readText(whereaboutsFile(home))) || undefined;

export async function startApp(core: Core, clients: ClientBook): Promise<App> {
  const { home } = core;
  const lock = await acquireLock(lockFile(home), 200);
  if (!lock) {
    throw new TarmacError(
      'conflict',
      `Tarmac is already running for ${home.root}: ${whereabouts(home) ?? 'it is starting'}`,
    );
  }
  const announce = (where: string) => fs.writeFileSync(whereaboutsFile(home), where, { mode: 0o600 });
  try {
    announce('');
    // Each of these loads a part of the program, and together they would be one long stall.
    await nextTurn();
    await core.serveQueue();
    await nextTurn();
    await core.serveSchedules();
    await nextTurn();
    const { listenOnSocket } = await import('./mcp/socket.ts');
    const stopSocket = await listenOnSocket(core, clients);
    await nextTurn();
    return {
      announce,
      async close() {
        await stopSocket();
        await core.close();
        lock.release();
      },
    };
  } catch (error) {
    await core.close();
    lock.release();
    throw error;
  }
}
