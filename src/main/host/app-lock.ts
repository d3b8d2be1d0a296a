// Only one app may run for a home. It holds a lock, and records where the user can find it.
import fs from 'node:fs';
import { TarmacError } from '../../shared/errors.ts';
import { acquireLock, isLocked } from '../platform/files/lock.ts';
import { readText } from '../platform/files/read.ts';
import type { Home } from '../platform/system/home.ts';

interface AppLock {
  /** Records where to find this app: a URL, or words such as "in its own window". */
  setLocation(location: string): void;
  release(): void;
}

const LOCK_TIMEOUT_MS = 200;

const lockFile = (home: Home) => home.path('locks', 'app');
const locationFile = (home: Home) => home.path('locks', 'app.txt');

export const isAppRunning = (home: Home): boolean => isLocked(lockFile(home));

/** Undefined if no app is running, or if it is still starting. */
export const readAppLocation = (home: Home): string | undefined =>
  (isAppRunning(home) && readText(locationFile(home))) || undefined;

export async function acquireAppLock(home: Home): Promise<AppLock> {
  const lock = await acquireLock(lockFile(home), LOCK_TIMEOUT_MS);
  if (!lock) {
    const location = readAppLocation(home) ?? 'it is starting';
    throw new TarmacError('conflict', `Tarmac is already running for ${home.root}: ${location}`);
  }
  return {
    setLocation: (location) => fs.writeFileSync(locationFile(home), location, { mode: 0o600 }),
    release: () => lock.release(),
  };
}
