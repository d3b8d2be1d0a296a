import type { OutputOf } from '../../shared/operations/index.ts';
import { diskUsage } from '../platform/files/disk-usage.ts';
import { getRunFolders } from '../platform/system/run-folders.ts';
import type { RunService } from './run-service.ts';

type Bytes = OutputOf<'get_disk_usage'>['bytes'];

export async function measureDiskUsage(runs: RunService, parts: (keyof Bytes)[], signal?: AbortSignal): Promise<Bytes> {
  const { home } = runs;
  const measure = {
    store: () => runs.getStoreSize(),
    // With no id, these are the folders that hold those of all runs.
    files: () => diskUsage(Object.values(getRunFolders(home, '')), signal),
    worktrees: () => diskUsage([home.path('worktrees')], signal),
  };
  const bytes: Bytes = {};
  for (const part of new Set(parts)) bytes[part] = await measure[part]();
  return bytes;
}
