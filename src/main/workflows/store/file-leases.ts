import fs from 'node:fs';
import path from 'node:path';
import { safeFileName } from '../../platform/digest.ts';
import { acquireLock, isLocked } from '../../platform/lock.ts';

/** Leases for the stores of one machine: a lock file for each run. */
export function fileLeases(folder: string) {
  const fileOf = (runId: string) => path.join(folder, safeFileName(runId));
  return {
    lease: (runId: string) => acquireLock(fileOf(runId), 0),
    isLeased: async (runId: string) => isLocked(fileOf(runId)),
    forget(runId: string) {
      try {
        fs.rmSync(fileOf(runId));
      } catch {
        // Windows keeps a file that is open, and an empty lock file harms nobody.
      }
    },
  };
}
