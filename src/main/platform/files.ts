import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../shared/errors.ts';
import { MB } from '../../shared/limits.ts';

export const errnoOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const isMissing = (error: unknown) => errnoOf(error) === 'ENOENT' || errnoOf(error) === 'ENOTDIR';

/** Gives undefined where `read` finds no such file or folder. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** A small file's text without its byte order mark, or undefined if there is no such file. */
export function readText(file: string, maxBytes = MB): string | undefined {
  const stats = unlessMissing(() => fs.statSync(file));
  if (!stats) return undefined;
  if (!stats.isFile()) throw new TarmacError('io_error', `${file} is not a file`);
  if (stats.size > maxBytes) throw new TarmacError('too_large', `${file} is over the limit of ${maxBytes / MB} MB`);
  const text = new TextDecoder().decode(fs.readFileSync(file));
  // Windows PowerShell's `>` writes UTF-16, whose byte order mark is two bytes that are no UTF-8.
  if (text.startsWith('\uFFFD\uFFFD'))
    throw new TarmacError('encoding_error', `${file} is not UTF-8. Save it as UTF-8`);
  return text;
}

/** None if there is no such folder. */
export const namesIn = (folder: string): string[] => unlessMissing(() => fs.readdirSync(folder)) ?? [];

export const isFolder = (folder: string): boolean => unlessMissing(() => fs.statSync(folder).isDirectory()) ?? false;

/** Whether `inner` is `outer` or lies below it. Both are taken as they are: resolve links first. */
export function isInside(outer: string, inner: string): boolean {
  const relative = path.relative(outer, inner);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}
