import path from 'node:path';
import { yieldIfDue } from '../async/slices.ts';
import { originalFs } from './original-fs.ts';

const BLOCK_BYTES = 512;

/** The bytes of disk that these files and folders take, with all below them. Links are not followed. */
export async function diskUsage(paths: string[], signal?: AbortSignal): Promise<number> {
  let bytes = 0;
  const left = [...paths];
  for (let file = left.pop(); file !== undefined; file = left.pop()) {
    signal?.throwIfAborted();
    try {
      const stats = originalFs.lstatSync(file);
      bytes += stats.blocks * BLOCK_BYTES;
      if (stats.isDirectory()) for (const name of originalFs.readdirSync(file)) left.push(file + path.sep + name);
    } catch {
      // What is gone, or closed to us, is not counted.
    }
    await yieldIfDue();
  }
  return bytes;
}
