import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';

/** A folder that is this user's alone, and the same for all of their processes whatever their home. */
export function privateTempFolder(): string {
  const uid = process.getuid?.();
  // On Windows each user has a temporary folder of their own.
  if (uid === undefined) return path.join(os.tmpdir(), 'tarmac');
  // Not TMPDIR, which an MCP client and the app may have set differently.
  const folder = `/tmp/tarmac-${uid}`;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = fs.lstatSync(folder);
  if (stats.isDirectory() && stats.uid === uid && (stats.mode & 0o077) === 0) return folder;
  throw new TarmacError('permission_denied', `${folder} is not private to you. Remove it, and try again.`);
}
