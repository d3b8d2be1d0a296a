// A repository inside a worktree keeps its commits there. A merge takes only the id of one of them.
import fs from 'node:fs';
import path from 'node:path';
import { type GitContext, git, splitOnNul } from '../../../platform/processes/git.ts';
import { changedPaths, ignoredOutput, statsOf, touchedSinceFurnished, uncommitted } from './uncommitted.ts';

const GITLINK = '160000 ';

/** Submodules, whether or not `.gitmodules` knows them, and the repositories among `untracked`. */
async function nestedIn(place: GitContext, untracked: string[]): Promise<GitContext[]> {
  const linked = splitOnNul(await git(place, ['ls-files', '--stage', '-z']))
    .filter((entry) => entry.startsWith(GITLINK))
    .map((entry) => entry.slice(entry.indexOf('\t') + 1));
  return [...linked, ...untracked.filter((file) => file.endsWith('/'))]
    .map((folder) => ({ ...place, cwd: path.join(place.cwd, folder) }))
    .filter(({ cwd }) => statsOf(cwd)?.isDirectory() && fs.readdirSync(cwd).length > 0);
}

async function anyHoldsWork(nested: GitContext[], isTouched: (file: string) => boolean): Promise<boolean> {
  for (const place of nested) {
    // Git does not look into a submodule's folder, even if that is no repository.
    if (!statsOf(path.join(place.cwd, '.git'))) return true;
    // A clone brings tags that are on no branch.
    const published = (await git(place, ['remote'])) ? ['--not', '--remotes', '--tags'] : [];
    if (await git(place, ['rev-list', '-n', '1', '--all', ...published])) return true;
    const changed = await changedPaths(place);
    if (changed.some((file) => isTouched(path.join(place.cwd, file)))) return true;
    if (await anyHoldsWork(await nestedIn(place, changed), isTouched)) return true;
  }
  return false;
}

/** Whether removing the folder would lose nothing but ignored files. */
export async function isDisposable(place: GitContext): Promise<boolean> {
  if ((await uncommitted(place)).length > 0) return false;
  const untracked = [...(await changedPaths(place)), ...(await ignoredOutput(place))];
  return !(await anyHoldsWork(await nestedIn(place, untracked), await touchedSinceFurnished(place)));
}
