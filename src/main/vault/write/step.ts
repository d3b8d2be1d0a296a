// Putting one file's change on disk: staged beside it first, then renamed into place.
import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { MAX_VAULT_FILE_BYTES } from '../../../shared/vault/limits.ts';
import { retryRefusedRename, stageFileWithTail, tempPathBeside } from '../../platform/files/atomic-file.ts';
import { ignoreMissing } from '../../platform/files/read.ts';
import { hasTooManyLines, isSameStamp, refusal, type Stamp, stampOf, statOf } from '../catalog/source.ts';
import { type Draft, entryAt, type FileChange } from './draft.ts';

export interface Step {
  change: FileChange;
  /** Where the new text goes: behind the link, if the file is one. */
  target: string;
  temp: string;
  /** Of the file as it was read. */
  stamp?: Stamp;
}

export function planStep(draft: Draft, position: number): Step {
  const { change, stats } = draft;
  const { path: file, movedTo } = change;
  if (movedTo && entryAt(movedTo)) throw new TarmacError('conflict', `Cannot move ${file}: ${movedTo} already exists`);
  draft.requireWritable();
  const target = entryAt(file)?.isSymbolicLink() ? fs.realpathSync.native(file) : (movedTo ?? file);
  return { change, target, temp: tempPathBeside(target, `${process.pid}-${position}`), stamp: stats && stampOf(stats) };
}

/** The part of the file that the draft did not read, while the file begins with `head`. */
const tailOf = ({ path: file, tailBytes }: Draft, head: string) =>
  tailBytes > 0 ? { file, start: Buffer.byteLength(head) } : undefined;

export async function stage({ temp, change }: Step, draft: Draft): Promise<void> {
  const content = change.isDeleted ? '' : draft.encode(draft.result);
  if (Buffer.byteLength(content) + draft.tailBytes > MAX_VAULT_FILE_BYTES || hasTooManyLines(draft.result))
    throw refusal(`With this change, ${change.path}`, 'too_large');
  await stageFileWithTail(temp, content, draft.stats, tailOf(draft, draft.text));
}

/** Whether no other program has touched the file, or its new place, since it was read. */
export const isUndisturbed = ({ change, stamp }: Step): boolean =>
  isSameStamp(stamp, statOf(change.path)) && !(change.movedTo && entryAt(change.movedTo));

/** The temporary file is gone once this is done, which is how recovery tells. */
export function install({ change, target, temp }: Step): void {
  if (!change.isDeleted) {
    fs.renameSync(temp, target);
    return;
  }
  fs.rmSync(change.path, { force: true });
  fs.unlinkSync(temp);
}

/** Whether a file that was copied to its new place has since been saved in its old one. */
export const wouldDropSave = ({ change, target, stamp }: Step): boolean =>
  target === change.movedTo && !isSameStamp(stamp, statOf(change.path));

const realFolderOf = (file: string) => fs.realpathSync.native(path.dirname(file));

/** Ends a move by clearing the old place. A link is made anew, so that it leads to the same file from there. */
export function finishMove({ change: { path: from, movedTo }, target }: Step): void {
  if (!movedTo) return;
  if (target !== movedTo && !entryAt(movedTo)) {
    fs.mkdirSync(path.dirname(movedTo), { recursive: true });
    const [before, after] = [realFolderOf(from), realFolderOf(movedTo)];
    const link = fs.readlinkSync(from);
    fs.symlinkSync(path.isAbsolute(link) ? link : path.relative(after, path.resolve(before, link)), movedTo);
  }
  fs.unlinkSync(from);
}

/**
 * Takes back an installed step whose edit then failed. A file that has been saved since it was `installed` stays as it
 * is, even if that leaves a line in both places.
 */
export async function uninstall(step: Step, draft: Draft, installed?: Stamp): Promise<void> {
  const isUnsaved = () => isSameStamp(installed, statOf(step.target));
  if (!isUnsaved()) return;
  const { change, temp } = step;
  const { path: from, movedTo } = change;
  if (!draft.stats) {
    fs.unlinkSync(step.target);
    return;
  }
  const hasMoved = step.target === movedTo;
  const target = hasMoved ? from : step.target;
  if (!hasMoved || !entryAt(from)) {
    await stageFileWithTail(temp, draft.encode(draft.text), draft.stats, tailOf(draft, draft.result));
    const isRestored = await retryRefusedRename(() => {
      if (!isUnsaved()) return false;
      fs.renameSync(temp, target);
      return true;
    });
    if (!isRestored) return;
  }
  if (movedTo && entryAt(movedTo)) finishMove({ ...step, target, change: { ...change, path: movedTo, movedTo: from } });
}

export const discardTemp = ({ temp }: Step): void => ignoreMissing(() => fs.unlinkSync(temp));

/** Makes a rename outlast a power cut. */
export function flushFolder({ target }: Step): void {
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
