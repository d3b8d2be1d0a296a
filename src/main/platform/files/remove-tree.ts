import { IS_WINDOWS } from '../system/os.ts';
import { originalFs } from './original-fs.ts';

/** On Windows, a virus scanner or a process that has just ended holds its files a while longer. */
const MAX_RETRIES = IS_WINDOWS ? 10 : 3;

/** Removes a file, or a folder with all that is in it. Links are not followed, and a missing path is no error. */
export const removeTree = (path: string): Promise<void> =>
  originalFs.promises.rm(path, { recursive: true, force: true, maxRetries: MAX_RETRIES });
