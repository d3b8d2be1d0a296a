// The system "opens" a program by running it, and a path here may be one that an agent wrote.
import fs from 'node:fs';
import path from 'node:path';
import { ignoreMissing } from '../../platform/files/read.ts';
import type { ElectronApi } from '../runtime/electron-api.ts';

const DOCUMENT_EXTENSION = /\.(md|markdown|txt|log|jsonl?|ya?ml|diff|patch|pdf|png|jpe?g|gif|webp)$/i;
const EXECUTABLE_BITS = 0o111;

function isSafeToOpen(file: string): boolean {
  const stats = fs.statSync(file);
  // On macOS an app is a folder.
  if (stats.isDirectory()) return !path.extname(file) && !fs.existsSync(path.join(file, 'Contents'));
  return stats.isFile() && DOCUMENT_EXTENSION.test(file) && (stats.mode & EXECUTABLE_BITS) === 0;
}

/** Opens a document or a plain folder. Anything else is shown in the file manager. */
export async function openFile({ shell }: ElectronApi, requestedPath: unknown): Promise<void> {
  if (typeof requestedPath !== 'string' || !path.isAbsolute(requestedPath))
    throw new Error('Only an absolute path can be opened');
  // Other programs cannot read inside a packaged app's archive, so use the unpacked copy of a built-in workflow.
  const unpackedPath = requestedPath.replace(/(?<=[\\/]app\.asar)(?=[\\/])/, '.unpacked');
  const file = ignoreMissing(() => fs.realpathSync.native(unpackedPath));
  if (!file) throw new Error(`${requestedPath} does not exist`);
  if (!isSafeToOpen(file)) return shell.showItemInFolder(file);
  const failure = await shell.openPath(file);
  if (failure) throw new Error(`${requestedPath} could not be opened: ${failure}`);
}
