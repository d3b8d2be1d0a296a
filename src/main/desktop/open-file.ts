// The system "opens" a program by running it, and a path here may be one that an agent wrote.
import fs from 'node:fs';
import path from 'node:path';
import { ignoreMissing } from '../platform/files/read.ts';
import type { ElectronParts } from './electron-parts.ts';

const DOCUMENT = /\.(md|markdown|txt|log|jsonl?|ya?ml|diff|patch|pdf|png|jpe?g|gif|webp)$/i;
const EXECUTABLE_BITS = 0o111;

function isHarmless(file: string): boolean {
  const stats = fs.statSync(file);
  // On macOS an app is a folder.
  if (stats.isDirectory()) return !path.extname(file) && !fs.existsSync(path.join(file, 'Contents'));
  return stats.isFile() && DOCUMENT.test(file) && (stats.mode & EXECUTABLE_BITS) === 0;
}

/** Opens a document or a plain folder. Anything else is shown in the file manager. */
export async function openFile({ shell }: ElectronParts, given: unknown): Promise<void> {
  if (typeof given !== 'string' || !path.isAbsolute(given)) throw new Error('Only an absolute path can be opened');
  // No other program can read inside a packaged app's archive, so the built-in workflows also lie beside it.
  const outside = given.replace(/(?<=[\\/]app\.asar)(?=[\\/])/, '.unpacked');
  const file = ignoreMissing(() => fs.realpathSync.native(outside));
  if (!file) throw new Error(`${given} does not exist`);
  if (!isHarmless(file)) return shell.showItemInFolder(file);
  const failure = await shell.openPath(file);
  if (failure) throw new Error(`${given} could not be opened: ${failure}`);
}
