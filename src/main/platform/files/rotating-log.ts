import fs from 'node:fs';
import path from 'node:path';
import { MB } from '../../../shared/limits.ts';

const ROTATE_AT_BYTES = 5 * MB;

/** Appends a line, and keeps one older file as `<file>.1`. */
export function appendToLog(file: string, line: string): void {
  try {
    // Opened anew each time, because another process may have rotated it.
    const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
    if (size === undefined) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    else if (size >= ROTATE_AT_BYTES) fs.renameSync(file, `${file}.1`);
    fs.appendFileSync(file, `${line}\n`);
  } catch {
    // A log that cannot be written must fail nothing else.
  }
}
