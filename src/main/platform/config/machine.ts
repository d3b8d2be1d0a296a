import { randomUUID } from 'node:crypto';
import os from 'node:os';
import type { Machine } from '../../../shared/run/sharing.ts';
import { writeAtomically } from '../files/atomic-file.ts';
import { withLock } from '../files/lock.ts';
import { readText } from '../files/read.ts';
import type { Home } from '../system/home.ts';

/** The id lives in the home, since a host's name can change, and two hosts can share one home. */
export async function readMachine(home: Home): Promise<Machine> {
  const file = home.path('machine-id');
  const read = () => readText(file)?.trim();
  const id =
    read() ||
    (await withLock(home.path('locks', 'machine'), async () => {
      const made = read() || randomUUID();
      await writeAtomically(file, `${made}\n`);
      return made;
    }));
  return { id, host: os.hostname() };
}
