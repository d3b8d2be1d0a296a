import path from 'node:path';
import { originalFs } from './original-fs.ts';
import { ignoreMissing } from './read.ts';

/** The path with its links resolved as far as it exists, so that it is the same before and after it is made. */
export function futureRealPath(file: string): string {
  const parent = path.dirname(file);
  const real = ignoreMissing(() => originalFs.realpathSync.native(file));
  return real ?? (parent === file ? file : path.join(futureRealPath(parent), path.basename(file)));
}
