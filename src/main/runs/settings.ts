import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { readSettings, updateSettings } from '../platform/config.ts';
import { isInside, unlessMissing } from '../platform/files.ts';
import { expandTilde, type Home } from '../platform/home.ts';

const trustSchema = z.object({ trusted_folders: z.array(z.string().min(1)).default([]) });
const queueSchema = z.object({ max_concurrent_runs: z.int().min(1).default(4) });

export const maxConcurrentRuns = (home: Home): number => readSettings(home, queueSchema).max_concurrent_runs;

/** `folder` is a real path. */
export function isTrusted(home: Home, folder: string): boolean {
  return readSettings(home, trustSchema).trusted_folders.some((entry) => {
    const written = expandTilde(entry, home.user);
    const trusted = path.isAbsolute(written) && unlessMissing(() => fs.realpathSync.native(written));
    return trusted && isInside(trusted, folder);
  });
}

export async function trust(home: Home, folder: string): Promise<void> {
  await updateSettings(home, () => ({
    trusted_folders: [...new Set([...readSettings(home, trustSchema).trusted_folders, folder])],
  }));
}
