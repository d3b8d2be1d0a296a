import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../platform/files.ts';

/** The real path that a folder will have once it is made. */
export const futureRealPath = (folder: string): string =>
  unlessMissing(() => fs.realpathSync.native(folder)) ??
  path.join(futureRealPath(path.dirname(folder)), path.basename(folder));
