import path from 'node:path';
import { writeFileSync } from 'atomically';

/** Replaces a file in one step, keeping its mode and any symbolic link to it. Makes missing folders. */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  writeFileSync(file, content, {
    mode,
    // Editors and sync tools pass over names that start with a dot.
    tmpCreate: (target) => path.join(path.dirname(target), `.tarmac-${process.pid}.tmp`),
  });
}
