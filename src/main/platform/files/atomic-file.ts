import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createQueueByKey } from '../async/queue-by-key.ts';
import { yieldIfDue } from '../async/slices.ts';
import { IS_WINDOWS } from '../system/os.ts';
import { errnoOf, ignoreMissing } from './read.ts';

/** A name beside `file` that editors and sync tools pass over, since it starts with a dot. */
export const tempPathBeside = (file: string, label: string | number = process.pid): string =>
  path.join(path.dirname(file), `.tarmac-${label}.tmp`);

/** The bytes of a file from `start` on. */
export interface FileTail {
  file: string;
  start: number;
}

const COPY_BYTES = 256 * 1024;

const { O_WRONLY, O_CREAT, O_TRUNC, O_NOFOLLOW } = fs.constants;
/** A cloned or synced folder could bring a link under a temporary file's name. */
const NEVER_THROUGH_A_LINK = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW;

async function copyTail({ file, start }: FileTail, to: number): Promise<void> {
  const buffer = Buffer.allocUnsafe(COPY_BYTES);
  const from = fs.openSync(file, 'r');
  try {
    for (let position = start, count = 1; count > 0; position += count) {
      count = fs.readSync(from, buffer, { position });
      fs.writeFileSync(to, buffer.subarray(0, count));
      await yieldIfDue();
    }
  } finally {
    fs.closeSync(from);
  }
}

function openTemp(temp: string, like?: Partial<fs.Stats>): number {
  fs.mkdirSync(path.dirname(temp), { recursive: true });
  return fs.openSync(temp, NEVER_THROUGH_A_LINK, like?.mode);
}

function writeContent(descriptor: number, content: string | Uint8Array, like?: Partial<fs.Stats>): void {
  // Unlike one bare write, which may stop short on a full disk and report no error.
  fs.writeFileSync(descriptor, content);
  const made = fs.fstatSync(descriptor);
  const { uid = made.uid, gid = made.gid, mode = made.mode } = like ?? {};
  if (uid !== made.uid || gid !== made.gid) tryChown(descriptor, uid, gid);
  if (mode !== made.mode) fs.fchmodSync(descriptor, mode & 0o7777);
}

/** Writes `content` all the way to the disk, with the mode and owner of `like`, to be renamed. */
export function stageFile(temp: string, content: string | Uint8Array, like?: Partial<fs.Stats>): void {
  const descriptor = openTemp(temp, like);
  try {
    writeContent(descriptor, content, like);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The same with any `tail` after the content. It may be tens of megabytes, so the app goes on meanwhile. */
export async function stageFileWithTail(
  temp: string,
  content: string | Uint8Array,
  like?: Partial<fs.Stats>,
  tail?: FileTail,
): Promise<void> {
  if (!tail) return stageFile(temp, content, like);
  const descriptor = openTemp(temp, like);
  try {
    writeContent(descriptor, content, like);
    await copyTail(tail, descriptor);
    await promisify(fs.fsync)(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function tryChown(descriptor: number, uid: number, gid: number): void {
  try {
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root may. Anyone else comes to own the file, as with any editor that saves by renaming.
  }
}

const RETRY_DELAYS_MS = [5, 10, 20, 50, 100, 200, 400];

const isRefusedRename = (error: unknown) =>
  ['EPERM', 'EBUSY', 'EACCES'].includes(errnoOf(error) ?? '') && (error as NodeJS.ErrnoException).syscall === 'rename';

/**
 * Windows refuses a rename while a reader, a scanner or a sync tool has either file open, which is seldom long. Other
 * code runs between the tries, so `work` should check again whatever the rename rests on.
 */
export async function retryRefusedRename<T>(work: () => T | Promise<T>): Promise<T> {
  for (const delay of IS_WINDOWS ? RETRY_DELAYS_MS : []) {
    try {
      return await work();
    } catch (error) {
      if (!isRefusedRename(error)) throw error;
      await sleep(delay);
    }
  }
  return work();
}

function stageAndRename(file: string, content: string | Uint8Array, mode?: number): void {
  const target = ignoreMissing(() => fs.realpathSync(file)) ?? file;
  const temp = tempPathBeside(target);
  try {
    stageFile(temp, content, mode === undefined ? ignoreMissing(() => fs.statSync(target)) : { mode });
    fs.renameSync(temp, target);
  } catch (error) {
    ignoreMissing(() => fs.unlinkSync(temp));
    throw error;
  }
}

// A write that is still being retried must not land on top of a later one.
const queueWrite = createQueueByKey();

/** Replaces a file in one step, keeping its mode and any symbolic link to it. Makes missing folders. */
export const writeAtomically = (file: string, content: string | Uint8Array, mode?: number): Promise<void> =>
  queueWrite(file, () => retryRefusedRename(() => stageAndRename(file, content, mode)));
