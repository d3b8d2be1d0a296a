import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export { version } from '../../../../package.json';

/** A file that ships with Tarmac. This module runs from `src`, `dist` or `out`, each at its own depth. */
export function packagePath(...parts: string[]): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!fs.existsSync(path.join(folder, 'package.json')) && folder !== path.dirname(folder))
    folder = path.dirname(folder);
  return path.join(folder, ...parts);
}
