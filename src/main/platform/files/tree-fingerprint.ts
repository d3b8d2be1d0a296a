import { createHash } from 'node:crypto';
import path from 'node:path';
import { isSliceOver, yieldIfDue } from '../async/slices.ts';
import { originalFs } from './original-fs.ts';
import { ignoreMissing } from './read.ts';

/** The coarsest clock of a file system. A second write within one tick leaves a file's times as they were. */
const TICK_MS = 2000;

/**
 * A text that differs after any change to `roots` or below them, apart from the folders in `skipped`.
 * Undefined if something changed so shortly before `since` that a further change might not show.
 */
export async function fingerprintTree(
  roots: string[],
  skipped: Set<string>,
  since: number,
): Promise<string | undefined> {
  const numbers: number[] = [];
  const left = [...roots];
  for (let file = left.pop(); file !== undefined; file = left.pop()) {
    const stats = originalFs.lstatSync(file, { throwIfNoEntry: false });
    if (stats && stats.ctimeMs > since - TICK_MS) return undefined;
    // A folder's own time covers the names in it.
    numbers.push(stats?.ino ?? 0, stats?.ctimeMs ?? 0, stats?.size ?? 0);
    const names = stats?.isDirectory() ? ignoreMissing(() => originalFs.readdirSync(file)) : undefined;
    for (const name of names ?? []) if (!skipped.has(file + path.sep + name)) left.push(file + path.sep + name);
    if (isSliceOver()) await yieldIfDue();
  }
  return createHash('sha256').update(new Float64Array(numbers)).digest('hex');
}
