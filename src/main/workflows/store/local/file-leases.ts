import fs from 'node:fs';
import path from 'node:path';
import { isValid as isRunId } from 'ulid';
import { yieldIfDue } from '../../../platform/async/slices.ts';
import { safeFileName } from '../../../platform/files/digest.ts';
import { acquireLock, isLocked } from '../../../platform/files/lock.ts';
import { listFolder } from '../../../platform/files/read.ts';

/** A lock's file is made a moment before it is locked. */
const NEW_FILE_GRACE_MS = 10_000;

/** Leases for the stores of one machine: a lock file for each run. */
export function createFileLeases(folder: string, isStored: (runId: string) => boolean | Promise<boolean>) {
  const getLockFile = (runId: string) => path.join(folder, safeFileName(runId));

  function forget(runId: string): void {
    try {
      fs.rmSync(getLockFile(runId));
    } catch {
      // Windows keeps a file that is open, and an empty lock file harms nobody.
    }
  }

  function isAbandoned(file: string): boolean {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats !== undefined && Date.now() - stats.mtimeMs > NEW_FILE_GRACE_MS && !isLocked(file);
  }

  return {
    lease: (runId: string) => acquireLock(getLockFile(runId), 0),
    isLeased: async (runId: string) => isLocked(getLockFile(runId)),
    forget,
    async forgetStrayLeases() {
      for (const name of listFolder(folder)) {
        if (isRunId(name) && !(await isStored(name)) && isAbandoned(getLockFile(name))) forget(name);
        await yieldIfDue();
      }
    },
  };
}
