// Starts what the window and `tarmac serve` both need: the home's lock, its queue, its schedules and the MCP socket.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '../core/index.ts';
import type { ClientTracker } from '../mcp/client-tracker.ts';
import { listenOnSocket } from '../mcp/socket-server.ts';
import { acquireAppLock } from './app-lock.ts';

interface App {
  setLocation(location: string): void;
  /** Stops the socket, and the core with its runs. */
  close(): Promise<void>;
}

export async function startApp(core: Core, clients: ClientTracker): Promise<App> {
  const lock = await acquireAppLock(core.home);
  try {
    lock.setLocation('');
    // Each step loads a feature. Yielding between them keeps the main thread responsive.
    await nextTurn();
    await core.serveQueue();
    await nextTurn();
    await core.serveSchedules();
    await nextTurn();
    const stopSocket = await listenOnSocket(core, clients);
    await nextTurn();
    return {
      setLocation: lock.setLocation,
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
