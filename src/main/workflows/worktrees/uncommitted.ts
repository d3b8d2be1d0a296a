// What a run has changed and not committed. The files that `copyFiles` and `setup` put there are not its work.
import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../platform/files.ts';
import { type GitPlace, git, nulSeparated, nulTerminated } from '../../platform/git.ts';

/** In git's own folder for the worktree, so it goes when that does. The built-in `implement` reads it too. */
const furnishedList = async (place: GitPlace) =>
  path.resolve(place.cwd, await git(place, ['rev-parse', '--git-path', 'tarmac-furnished']));

const EVERYTHING = ['--untracked-files=all', '--ignore-submodules=none'];

export async function changedPaths(place: GitPlace, scope = EVERYTHING): Promise<string[]> {
  const args = ['status', '--porcelain', '-z', '--no-renames', ...scope];
  return [...new Set(nulSeparated(await git(place, args)).map((entry) => entry.slice('XY '.length)))];
}

/** Sets aside all that differs from the commit now, for as long as it is not touched again. */
export async function noteFurnished(place: GitPlace): Promise<void> {
  const [list, paths] = await Promise.all([furnishedList(place), changedPaths(place)]);
  const present = paths.filter((file) => statsOf(path.join(place.cwd, file)));
  fs.writeFileSync(list, nulTerminated(present));
}

export const statsOf = (file: string): fs.Stats | undefined => unlessMissing(() => fs.lstatSync(file));

/** Paths from the top of the folder. A repository nested in it is one entry that ends in `/`. */
export async function uncommitted(place: GitPlace): Promise<string[]> {
  const [list, changed] = await Promise.all([furnishedList(place), changedPaths(place)]);
  const notedAt = statsOf(list)?.mtimeMs;
  if (notedAt === undefined) return changed;
  const noted = new Set(nulSeparated(fs.readFileSync(list, 'utf8')));
  const isTouched = (file: string) => (statsOf(path.join(place.cwd, file))?.mtimeMs ?? Infinity) > notedAt;
  return changed.filter((file) => !noted.has(file) || isTouched(file));
}

/** Whether removing the folder would lose nothing. The commits made in a submodule are kept only with the worktree. */
export async function isDisposable(place: GitPlace): Promise<boolean> {
  if ((await uncommitted(place)).length > 0) return false;
  const unpushed = ['submodule', 'foreach', '--quiet', '--recursive', 'git rev-list -n 1 HEAD --not --remotes --tags'];
  return !statsOf(path.join(place.cwd, '.gitmodules')) || (await git(place, unpushed)) === '';
}
