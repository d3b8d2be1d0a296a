import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from './files.ts';

/** A name beside `file` that editors and sync tools pass over, since it starts with a dot. */
export const tempBeside = (file: string, label: string | number = process.pid): string =>
  path.join(path.dirname(file), `.tarmac-${label}.tmp`);

/** Writes a file all the way to the disk, to be renamed into place. It takes the mode and owner of `like`. */
export function stageFile(temp: string, content: string | Uint8Array, like?: Partial<fs.Stats>): void {
  fs.mkdirSync(path.dirname(temp), { recursive: true });
  const descriptor = fs.openSync(temp, 'w', like?.mode);
  try {
    // Unlike one bare write, which may stop short on a full disk and report no error.
    fs.writeFileSync(descriptor, content);
    const made = fs.fstatSync(descriptor);
    const { uid = made.uid, gid = made.gid, mode = made.mode } = like ?? {};
    if (uid !== made.uid || gid !== made.gid) giveAway(descriptor, uid, gid);
    if (mode !== made.mode) fs.fchmodSync(descriptor, mode & 0o7777);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function giveAway(descriptor: number, uid: number, gid: number): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may. Anyone else comes to own the file, as with any editor that saves by renaming.
  }
}

/** Replaces a file in one step, keeping its mode and any symbolic link to it. Makes missing folders. */
export function writeAtomically(file: string, content: string | Uint8Array, mode?: number): void {
  const target = unlessMissing(() => fs.realpathSync(file)) ?? file;
  const temp = tempBeside(target);
  try {
    stageFile(temp, content, mode === undefined ? unlessMissing(() => fs.statSync(target)) : { mode });
    fs.renameSync(temp, target);
  } catch (error) {
    unlessMissing(() => fs.unlinkSync(temp));
    throw error;
  }
}
