// What differs under `npm run dev`, where electron-vite serves the page and restarts the app after each change.
import { setTimeout as sleep } from 'node:timers/promises';
import { isHostRunning } from '../../host/index.ts';
import type { Home } from '../../platform/system/home.ts';
import type { ElectronApi } from './electron-api.ts';

const RESTART_TIMEOUT_MS = 10_000;

/** Undefined in every build but that of `electron-vite dev`, so no variable can point a user's window at a server. */
export const getDevServerUrl = ({ app }: ElectronApi): string | undefined =>
  import.meta.env.DEV && !app.isPackaged ? process.env.ELECTRON_RENDERER_URL : undefined;

/** electron-vite starts the new app without waiting for the old one to quit. */
export async function waitForPreviousApp(home: Home): Promise<void> {
  const deadline = performance.now() + RESTART_TIMEOUT_MS;
  while (isHostRunning(home) && performance.now() < deadline) await sleep(100);
}
