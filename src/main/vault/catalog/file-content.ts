import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { TarmacError } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';
import { MAX_FRONT_MATTER_CHARS, MAX_VAULT_FILE_BYTES, MAX_VAULT_FILE_LINES } from '../../../shared/vault/limits.ts';
import type { FileProblem } from '../../../shared/vault/project.ts';
import { runWithoutPause, type Sliceable } from '../../platform/async/slices.ts';
import { Lines } from '../format/lines.ts';

/** A file as it was read. The text keeps any byte order mark, and is empty if the file could not be read. */
export interface FileContent {
  text: string;
  problem?: 'encoding' | 'too_large' | 'unreadable';
}

export const PROBLEM_TEXT: Record<FileProblem, string> = {
  encoding: 'is not UTF-8. Save it as UTF-8 and try again',
  too_large: `is over the limit of ${MAX_VAULT_FILE_BYTES / MB} MB or ${MAX_VAULT_FILE_LINES / 1e6} million lines. Move some of it to another file`,
  unreadable: 'cannot be read. Check its permissions',
  front_matter: `has front matter that never closes, or not within ${MAX_FRONT_MATTER_CHARS / 1e6} million characters. Add the closing '---' line`,
  sync_conflict: 'is a conflict copy. Merge it by hand, then delete it',
};

export const fileProblemError = (file: string, problem: FileProblem): TarmacError =>
  new TarmacError(problem === 'too_large' ? 'too_large' : 'io_error', `${file} ${PROBLEM_TEXT[problem]}`);

// Made once, since they are passed for each of thousands of files.
const IF_PRESENT = { throwIfNoEntry: false };
const AS_TEXT = { encoding: 'utf8' } as const;

/** Undefined if nothing can be reached there, as behind a dangling link or a loop of them. */
export function tryStat(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, IF_PRESENT);
  } catch {
    return undefined;
  }
}

export const hasTooManyLines = (text: string): boolean =>
  text.length > MAX_VAULT_FILE_LINES && new Lines(text, MAX_VAULT_FILE_LINES + 1).length > MAX_VAULT_FILE_LINES;

const DECODE_STEP_BYTES = 2 * MB;

/** Each part passes through `trim`. It may begin and end in the middle of a line. */
export function* decodeInSlices(bytes: Buffer, trim = (part: string) => part): Sliceable<string> {
  const decoder = new StringDecoder();
  let text = '';
  for (let start = 0; start < bytes.length; start += DECODE_STEP_BYTES) {
    yield;
    text += trim(decoder.write(bytes.subarray(start, start + DECODE_STEP_BYTES)));
  }
  yield;
  return text + decoder.end();
}

export function* readContentInSlices(file: string, { size }: fs.Stats): Sliceable<FileContent> {
  if (size > MAX_VAULT_FILE_BYTES) return { text: '', problem: 'too_large' };
  try {
    // The bytes are read in one go, so that no save comes between two parts.
    const text =
      size > DECODE_STEP_BYTES ? yield* decodeInSlices(fs.readFileSync(file)) : fs.readFileSync(file, AS_TEXT);
    if (hasTooManyLines(text)) return { text: '', problem: 'too_large' };
    // Only a replacement character calls for a look at the bytes; it may also be one that the file really holds.
    const hasBadBytes = text.includes('\uFFFD') && !isUtf8(fs.readFileSync(file));
    // UTF-16 with no byte order mark can be valid UTF-8, with a NUL between the characters of each checkbox.
    return hasBadBytes || text.includes('\0]\0') ? { text, problem: 'encoding' } : { text };
  } catch {
    return { text: '', problem: 'unreadable' };
  }
}

export const readContent = (file: string, stats: fs.Stats): FileContent =>
  runWithoutPause(readContentInSlices(file, stats));

/** Whether the text is no guide to what the file says. A few bad bytes leave it legible, and UTF-16 does not. */
export const isUnreadable = ({ text, problem }: { text: string; problem?: FileProblem }): boolean =>
  problem === 'too_large' || problem === 'unreadable' || (problem === 'encoding' && text.includes('\0'));

/** Enough of a file's status to tell that it was written to or replaced. */
export type FileStamp = Pick<fs.Stats, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>;

export const toStamp = ({ ino, size, mtimeMs, ctimeMs }: FileStamp): FileStamp => ({ ino, size, mtimeMs, ctimeMs });

export const isSameStamp = (a: FileStamp | undefined, b: FileStamp | undefined): boolean =>
  a?.ctimeMs === b?.ctimeMs && a?.mtimeMs === b?.mtimeMs && a?.size === b?.size && a?.ino === b?.ino;

const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

/**
 * The stamp, if any later write is sure to change it. A second write within one tick of the file system's clock
 * leaves the same times, so a file as fresh as that must be read again next time. Call this before reading.
 */
export function toTrustedStamp(stats: fs.Stats): FileStamp | undefined {
  const tick = stats.ctimeMs % 10 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return Date.now() - stats.ctimeMs > tick ? toStamp(stats) : undefined;
}
