import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../../shared/errors.ts';
import { digest, safeFileName } from '../../../platform/files/digest.ts';
import { isFolder } from '../../../platform/files/read.ts';
import { tryGit } from '../../../platform/processes/git.ts';
import type { Environment } from '../../../platform/system/home.ts';

export interface WorkingFolder {
  /** By real path. */
  path: string;
  /** The same for a repository and all its worktrees. */
  project: string;
  inGit: boolean;
  /** The commit that is checked out, if there is one. */
  head?: string;
}

/** The git top level of a folder, or the folder itself outside git. */
export async function resolveWorkingFolder(folder: string, env: Environment): Promise<WorkingFolder> {
  if (!isFolder(folder)) throw new TarmacError('not_found', `The folder ${path.resolve(folder)} does not exist`);
  const real = fs.realpathSync.native(folder);
  const args = ['rev-parse', '--show-toplevel', '--git-common-dir', '--revs-only', 'HEAD'];
  const [top, common, head] = (await tryGit({ cwd: real, env }, args))?.split('\n') ?? [];
  const identity = common ? fs.realpathSync.native(path.resolve(real, common)) : real;
  const name = path.basename(path.basename(identity) === '.git' ? path.dirname(identity) : identity);
  return {
    path: top ? fs.realpathSync.native(top) : real,
    project: `${safeFileName(name)}-${digest(identity)}`,
    inGit: Boolean(top),
    head,
  };
}

/** The nearest folder with a `.git`, for when git cannot be asked. */
export function findEnclosingRepository(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, '.git'))) return folder;
  return path.dirname(folder) === folder ? undefined : findEnclosingRepository(path.dirname(folder));
}

/** The branch that `origin/HEAD` names, else the one checked out. */
export async function findDefaultBranch(
  { path: cwd, inGit }: WorkingFolder,
  env: Environment,
): Promise<string | undefined> {
  if (!inGit) return undefined;
  const [remote, current] = await Promise.all(
    ['refs/remotes/origin/HEAD', 'HEAD'].map((name) => tryGit({ cwd, env }, ['symbolic-ref', '--quiet', name])),
  );
  return (remote ?? current)?.replace(/^refs\/(remotes\/origin|heads)\//, '');
}
