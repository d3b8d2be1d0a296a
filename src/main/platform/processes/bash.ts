import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { IS_WINDOWS } from '../system/os.ts';
import { findProgram } from './find-program.ts';

/** Git for Windows puts only its `cmd` folder on PATH, and a `bash` found there may be WSL's, which sees other paths. */
export function findBash(searchPath: string | undefined): string | undefined {
  const git = IS_WINDOWS && findProgram('git', searchPath);
  const besideGit = git && path.join(git, '..', '..', 'bin', 'bash.exe');
  return besideGit && fs.existsSync(besideGit) ? besideGit : findProgram('bash', searchPath);
}

/** Undefined on Windows, and for a user that the system does not list, as in some containers. */
export function loginShell(): string | undefined {
  try {
    return os.userInfo().shell ?? undefined;
  } catch {
    return undefined;
  }
}
