// Many editors save by emptying a file and then writing it. In between, it must not be taken for a list with no
// actions, and replaced.
import type fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryStat } from './file-content.ts';

const SAVE_TIMEOUT_MS = 500;
const POLL_MS = 5;

export const isBeingSaved = (stats: fs.Stats | undefined): boolean =>
  stats?.size === 0 && Math.abs(Date.now() - stats.ctimeMs) < SAVE_TIMEOUT_MS;

/** Resolves to false if the file stays empty, and so is meant to be. */
export async function waitForSave(file: string): Promise<boolean> {
  const deadline = performance.now() + SAVE_TIMEOUT_MS;
  for (;;) {
    await sleep(POLL_MS);
    const stats = tryStat(file);
    if (stats?.size) return true;
    if ((stats && !isBeingSaved(stats)) || performance.now() > deadline) return false;
  }
}
