import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { removeTree } from '../platform/files/remove-tree.ts';
import type { SessionRequest } from '../workflows/index.ts';

/** Gives `work` the request for a session that belongs to no run, in an empty folder that is removed afterwards. */
export async function onErrand<T>(
  given: Pick<SessionRequest, 'agent' | 'env' | 'signal'>,
  work: (request: SessionRequest) => Promise<T>,
): Promise<T> {
  const cwd = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-agent-')));
  const ignore = () => {};
  try {
    const env = { ...given.env, PWD: cwd };
    return await work({ ...given, cwd, env, askToEdit: true, onSpawn: () => ignore, warn: ignore, log: ignore });
  } finally {
    await removeTree(cwd);
  }
}
