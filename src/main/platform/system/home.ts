import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { withUpperCasePath } from './windows-env.ts';

/** Not Node's own type, so that the library's types need no `@types/node`. */
export type Environment = Record<string, string | undefined>;

/** Where Tarmac keeps its own files, and the environment that it was started with. */
export interface Home {
  readonly root: string;
  readonly env: Environment;
  /** The user's home folder, for `~` and for the files of the tools that Tarmac replaces. */
  readonly user: string;
  path(...parts: string[]): string;
  /** Like `path`, but makes the folder first, for its owner alone. */
  folder(...parts: string[]): string;
}

export function openHome(env: Environment = process.env): Home {
  const user = env.HOME || os.homedir();
  const root = path.resolve(expandTilde(env.TARMAC_HOME || '~/.tarmac', user));
  return {
    root,
    env: withUpperCasePath(env),
    user,
    path: (...parts) => path.join(root, ...parts),
    folder(...parts) {
      const folder = path.join(root, ...parts);
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      return folder;
    },
  };
}

export const expandTilde = (file: string, user: string): string => file.replace(/^~(?=$|[\\/])/, () => user);
