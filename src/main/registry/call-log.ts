import fs from 'node:fs';
import path from 'node:path';
import type { ErrorCode } from '../../shared/errors.ts';
import { MB } from '../../shared/limits.ts';

/** Names only: the values of arguments are the user's private text. */
export interface CallRecord {
  time: string;
  tool: string;
  arg_keys: string[];
  ms: number;
  error: ErrorCode | null;
}

const ROTATE_AT_BYTES = 5 * MB;

/** Appends a line per call, and keeps one older file as `<file>.1`. */
export function callLog(file: string): (record: CallRecord) => void {
  return (record) => {
    try {
      // Opened anew each time, because another process may have rotated it.
      const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
      if (size === undefined) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      else if (size >= ROTATE_AT_BYTES) fs.renameSync(file, `${file}.1`);
      fs.appendFileSync(file, `${JSON.stringify(record)}\n`);
    } catch {
      // A log that cannot be written must fail no call.
    }
  };
}
