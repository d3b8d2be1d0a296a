// A repository inside a worktree keeps its commits there. A merge takes only the id of one of them.
import fs from 'node:fs';
import path from 'node:path';
import { type GitContext, git, splitOnNul } from '../../../platform/processes/git.ts';
import {
  createTouchedSinceSetupCheck,
  listChangedPaths,
  listIgnoredOutput,
  listUncommitted,
  lstatIfExists,
} from './uncommitted.ts';

const GITLINK = '160000 ';

/** Submodules, whether or not `.gitmodules` knows them, and the repositories among `untracked`. */
async function listNestedRepositories(repo: GitContext, untracked: string[]): Promise<GitContext[]> {
  const linked = splitOnNul(await git(repo, ['ls-files', '--stage', '-z']))
    .filter((entry) => entry.startsWith(GITLINK))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
  return [...linked, ...untracked.filter((file) => file.endsWith('/'))]
    .map((folder) => ({ ...repo, cwd: path.join(repo.cwd, folder) }))
    .filter(({ cwd }) => lstatIfExists(cwd)?.isDirectory() && fs.readdirSync(cwd).length > 0);
}

async function hasUnsavedWork(nested: GitContext[], isTouched: (file: string) => boolean): Promise<boolean> {
  for (const repo of nested) {
    // Git does not look into a submodule's folder, even if that is no repository.
    if (!lstatIfExists(path.join(repo.cwd, '.git'))) return true;
    // A clone brings tags that are on no branch.
    const published = (await git(repo, ['remote'])) ? ['--not', '--remotes', '--tags'] : [];
    if (await git(repo, ['rev-list', '-n', '1', '--all', ...published])) return true;
    const changed = await listChangedPaths(repo);
    if (changed.some((file) => isTouched(path.join(repo.cwd, file)))) return true;
    if (await hasUnsavedWork(await listNestedRepositories(repo, changed), isTouched)) return true;
  }
  return false;
}

/** Whether removing the folder would lose nothing but ignored files. */
export async function isDisposable(repo: GitContext): Promise<boolean> {
  if ((await listUncommitted(repo)).length > 0) return false;
  const untracked = [...(await listChangedPaths(repo)), ...(await listIgnoredOutput(repo))];
  return !(await hasUnsavedWork(
    await listNestedRepositories(repo, untracked),
    await createTouchedSinceSetupCheck(repo),
  ));
}
