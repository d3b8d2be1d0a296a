// Putting one file's change on disk: staged beside it first, then renamed into place.
import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { MAX_VAULT_FILE_BYTES } from '../../../shared/vault/limits.ts';
import { retryRefusedRename, stageFileWithTail, tempPathBeside } from '../../platform/files/atomic-file.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import {
  type FileStamp,
  fileProblemError,
  hasTooManyLines,
  isSameStamp,
  toStamp,
  tryStat,
} from '../catalog/file-content.ts';
import { type FileChange, type FileDraft, tryLstat } from './draft.ts';

export interface FileWrite {
  change: FileChange;
  /** Where the new text goes: behind the link, if the file is one. */
  target: string;
  temp: string;
  /** Of the file as it was read. */
  stamp?: FileStamp;
}

export function planFileWrite(draft: FileDraft, position: number): FileWrite {
  const { change, stats } = draft;
  const { path: file, movedTo } = change;
  if (movedTo && tryLstat(movedTo)) throw new TarmacError('conflict', `Cannot move ${file}: ${movedTo} already exists`);
  draft.assertWritable();
  const target = tryLstat(file)?.isSymbolicLink() ? fs.realpathSync.native(file) : (movedTo ?? file);
  return { change, target, temp: tempPathBeside(target, `${process.pid}-${position}`), stamp: stats && toStamp(stats) };
}

/** The part of the file that the draft did not read, while the file begins with `head`. */
const unreadTail = ({ path: file, tailBytes }: FileDraft, head: string) =>
  tailBytes > 0 ? { file, start: Buffer.byteLength(head) } : undefined;

export async function stageWrite({ temp, change }: FileWrite, draft: FileDraft): Promise<void> {
  const content = change.isDeleted ? '' : draft.encode(draft.result);
  if (Buffer.byteLength(content) + draft.tailBytes > MAX_VAULT_FILE_BYTES || hasTooManyLines(draft.result))
    throw fileProblemError(`With this change, ${change.path}`, 'too_large');
  await stageFileWithTail(temp, content, draft.stats, unreadTail(draft, draft.text));
}

/** Whether no other program has touched the file, or its new place, since it was read. */
export const isUnchangedOnDisk = ({ change, stamp }: FileWrite): boolean =>
  isSameStamp(stamp, tryStat(change.path)) && !(change.movedTo && tryLstat(change.movedTo));

/** The temporary file is gone once this is done, which is how recovery tells. */
export function installWrite({ change, target, temp }: FileWrite): void {
  if (!change.isDeleted) {
    fs.renameSync(temp, target);
    return;
  }
  fs.rmSync(change.path, { force: true });
  fs.unlinkSync(temp);
}

/** Whether a file that was copied to its new place has since been saved in its old one. */
export const wouldDropSave = ({ change, target, stamp }: FileWrite): boolean =>
  target === change.movedTo && !isSameStamp(stamp, tryStat(change.path));

const realFolder = (file: string) => fs.realpathSync.native(path.dirname(file));

/** Ends a move by clearing the old place. A link is made anew, so that it leads to the same file from there. */
export function finishMove({ change: { path: from, movedTo }, target }: FileWrite): void {
  if (!movedTo) return;
  if (target !== movedTo && !tryLstat(movedTo)) {
    fs.mkdirSync(path.dirname(movedTo), { recursive: true });
    const [before, after] = [realFolder(from), realFolder(movedTo)];
    const link = fs.readlinkSync(from);
    fs.symlinkSync(path.isAbsolute(link) ? link : path.relative(after, path.resolve(before, link)), movedTo);
  }
  fs.unlinkSync(from);
}

/**
 * Takes back an installed step whose edit then failed. A file that has been saved since it was `installed` stays as it
 * is, even if that leaves a line in both places.
 */
export async function rollBackWrite(step: FileWrite, draft: FileDraft, installed?: FileStamp): Promise<void> {
  const isUnsaved = () => isSameStamp(installed, tryStat(step.target));
  if (!isUnsaved()) return;
  const { change, temp } = step;
  const { path: from, movedTo } = change;
  if (!draft.stats) {
    fs.unlinkSync(step.target);
    return;
  }
  const hasMoved = step.target === movedTo;
  const target = hasMoved ? from : step.target;
  if (!hasMoved || !tryLstat(from)) {
    await stageFileWithTail(temp, draft.encode(draft.text), draft.stats, unreadTail(draft, draft.result));
    const isRestored = await retryRefusedRename(() => {
      if (!isUnsaved()) return false;
      fs.renameSync(temp, target);
      return true;
    });
    if (!isRestored) return;
  }
  if (movedTo && tryLstat(movedTo))
    finishMove({ ...step, target, change: { ...change, path: movedTo, movedTo: from } });
}

export const discardTemp = ({ temp }: FileWrite): void => ignoreMissing(() => fs.unlinkSync(temp));

/** Makes a rename outlast a power cut. */
export function flushFolder({ target }: FileWrite): void {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path.dirname(target), 'r');
    fs.fsyncSync(descriptor);
  } catch {
    // Windows and some network drives cannot flush a folder.
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
