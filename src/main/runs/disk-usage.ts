import type { OutputOf } from '../../shared/operations/index.ts';
import { diskUsage } from '../platform/files/disk-usage.ts';
import { getRunFolders } from '../workflows/index.ts';
import type { Runs } from './runs.ts';

type Bytes = OutputOf<'get_disk_usage'>['bytes'];

export async function bytesOnDisk(runs: Runs, parts: (keyof Bytes)[], signal?: AbortSignal): Promise<Bytes> {
  const { home } = runs;
  const measure = {
    store: () => runs.storeSize(),
    // With no id, these are the folders that hold those of all runs.
    files: () => diskUsage(Object.values(getRunFolders(home, '')), signal),
    worktrees: () => diskUsage([home.path('worktrees')], signal),
  };
  const bytes: Bytes = {};
  for (const part of new Set(parts)) bytes[part] = await measure[part]();
  return bytes;
}
