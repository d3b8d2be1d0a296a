import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { IS_WINDOWS } from '../system/os.ts';
import { findProgram } from './find-program.ts';
import { listProcessGroup } from './process-list.ts';

const GRACE_MS = 2000;

/** Spawn options that make the child lead a group of its own. On Windows `detached` would open a console. */
export const OWN_PROCESS_GROUP = { detached: !IS_WINDOWS, windowsHide: true };

/** False if the group has no member left. Signal 0 only asks. */
export function signalProcessGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}

/** Ends a child and all it started: SIGTERM, then SIGKILL after two seconds. Resolves once they are gone. */
export async function killProcessGroup(leader: number): Promise<void> {
  if (IS_WINDOWS) {
    const taskkill = findProgram('taskkill', process.env.PATH);
    if (taskkill)
      await promisify(execFile)(taskkill, ['/pid', String(leader), '/t', '/f'], { windowsHide: true }).catch(() => {});
    return;
  }
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    if (!signalProcessGroup(leader, signal)) return;
    for (const deadline = performance.now() + GRACE_MS; performance.now() < deadline; ) {
      await sleep(20);
      if (!signalProcessGroup(leader, 0) || listProcessGroup(leader).length === 0) return;
    }
  }
}
