import { randomUUID } from 'node:crypto';
import os from 'node:os';
import type { Machine } from '../../shared/run/custody.ts';
import { writeAtomically } from './atomic-file.ts';
import { readText } from './files.ts';
import type { Home } from './home.ts';
import { withLock } from './lock.ts';

/** The id lives in the home, since a host's name can change, and two hosts can share one home. */
export async function machineOf(home: Home): Promise<Machine> {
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
