import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { removeTree } from '../../platform/files/remove-tree.ts';
import type { SessionRequest } from '../../workflows/index.ts';

/** Calls `work` with a request for a session outside any run, in an empty folder that is removed afterwards. */
export async function withTemporarySession<T>(
  base: Pick<SessionRequest, 'agent' | 'env' | 'signal'>,
  work: (request: SessionRequest) => Promise<T>,
): Promise<T> {
  const cwd = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-agent-')));
  const ignore = () => {};
  try {
    const env = { ...base.env, PWD: cwd };
    return await work({ ...base, cwd, env, askToEdit: true, onSpawn: () => ignore, warn: ignore, log: ignore });
  } finally {
    await removeTree(cwd);
  }
}
