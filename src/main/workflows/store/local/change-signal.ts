// How the processes of one machine tell each other that a run has changed: each writes to a file that the others watch.
// Watching the store's own files would not do, since SQLite writes a commit before readers can see it.
import fs from 'node:fs';
import path from 'node:path';
import { untilAborted } from '../../../platform/async/until-aborted.ts';

const SIGNAL_FILE = 'changed';

export function createChangeSignal(folder: string) {
  const file = path.join(folder, SIGNAL_FILE);
  return {
    announce(): void {
      try {
        const descriptor = fs.openSync(file, fs.constants.O_WRONLY | fs.constants.O_CREAT);
        try {
          fs.writeSync(descriptor, '\n');
        } finally {
          fs.closeSync(descriptor);
        }
      } catch {
        // The change is stored, and a watcher that is not told finds it at its next look.
      }
    },
    async watch(onChange: () => void, signal: AbortSignal): Promise<void> {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      const broken = new AbortController();
      const watcher = fs.watch(folder, (_, name) => name === SIGNAL_FILE && onChange());
      watcher.on('error', (error) => broken.abort(error));
      await untilAborted(signal, broken.signal);
      watcher.close();
      broken.signal.throwIfAborted();
    },
  };
}
