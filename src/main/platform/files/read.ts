import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { MB } from '../../../shared/limits.ts';

export const errnoOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const isMissing = (error: unknown) => errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR';

/** Returns undefined where `read` finds no such file or folder. */
export function ignoreMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

function readSmallFile(file: string, maxBytes: number): Buffer | undefined {
  const stats = ignoreMissing(() => fs.statSync(file));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new TarmacError('io_error', `${file} is not a file`);
  if (stats.size > maxBytes) throw new TarmacError('too_large', `${file} is over the limit of ${maxBytes / MB} MB`);
  return fs.readFileSync(file);
}

/** A small file's text without its byte order mark, or undefined if there is no such file. Bad bytes read as U+FFFD. */
export function readText(file: string, maxBytes = MB): string | undefined {
  const bytes = readSmallFile(file, maxBytes);
  return bytes && new TextDecoder().decode(bytes);
}

/** `readText` for a file that Tarmac acts on, such as a config or a prompt, where a bad byte would change the meaning. */
export function readUtf8(file: string, maxBytes = MB): string | undefined {
  const bytes = readSmallFile(file, maxBytes);
  if (bytes && !isUtf8(bytes)) throw new TarmacError('encoding_error', `${file} is not UTF-8. Save it as UTF-8`);
  return bytes && new TextDecoder().decode(bytes);
}

/** None if there is no such folder. */
export const listFolder = (folder: string): string[] => ignoreMissing(() => fs.readdirSync(folder)) ?? [];

export const isFolder = (folder: string): boolean => ignoreMissing(() => fs.statSync(folder).isDirectory()) ?? false;

/** Whether `inner` is `outer` or lies below it. Both are taken as they are: resolve links first. */
export function isInside(outer: string, inner: string): boolean {
  const relative = path.relative(outer, inner);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}
