import { z } from 'zod';
import { DEFAULT_CONCURRENT_RUNS } from '../../shared/limits.ts';
import { readSettings, updateSettings } from '../platform/config/config.ts';
import { trustedFolders } from '../platform/config/folder-settings.ts';
import type { Home } from '../platform/system/home.ts';

const queueSchema = z.object({ max_concurrent_runs: z.int().min(1).default(DEFAULT_CONCURRENT_RUNS) });

export const readMaxConcurrentRuns = (home: Home): number => readSettings(home, queueSchema).max_concurrent_runs;

export async function trustFolder(home: Home, folder: string): Promise<void> {
  await updateSettings(home, () => ({ trusted_folders: [...new Set([...trustedFolders(home), folder])] }));
}
