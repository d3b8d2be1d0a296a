import fs from 'node:fs';
import { createRequire } from 'node:module';

function load(): typeof fs {
  try {
    return process.versions.electron ? createRequire(import.meta.url)('original-fs') : fs;
  } catch {
    // A Node that only reports an Electron version has no such module, and its own `fs` is unchanged.
    return fs;
  }
}

/**
 * For the user's files. Electron's `fs` shows an `.asar` file as a folder, or throws if it is no archive.
 * Tarmac's own files need that `fs`, since a packaged app keeps them in one.
 */
export const originalFs = load();
