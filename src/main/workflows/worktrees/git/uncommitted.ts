// What a run has changed and not committed. The files that `copyFiles` and `setup` put there are not its work.
import fs from 'node:fs';
import path from 'node:path';
import { originalFs } from '../../../platform/files/original-fs.ts';
import { ignoreMissing } from '../../../platform/files/read.ts';
import { type GitContext, git, joinWithNul, runGit, splitOnNul } from '../../../platform/processes/git.ts';

/** In git's own folder for the worktree, so it goes when that does. The built-in `implement` reads it too. */
const furnishedList = async (place: GitContext) =>
  path.resolve(place.cwd, await git(place, ['rev-parse', '--git-path', 'tarmac-furnished']));

const EVERYTHING = ['--untracked-files=all', '--ignore-submodules=none'];

export async function changedPaths(place: GitContext, scope = EVERYTHING): Promise<string[]> {
  const args = ['status', '--porcelain', '-z', '--no-renames', ...scope];
  return [...new Set(splitOnNul(await git(place, args)).map((entry) => entry.slice('XY '.length)))];
}

/** The ignored files that a person made between two attempts at `setup`, which their age no longer tells apart. */
const byHandList = (furnished: string) => `${furnished}-not`;

const entriesOf = (list: string) => new Set(splitOnNul(ignoreMissing(() => fs.readFileSync(list, 'utf8')) ?? ''));

export const statsOf = (file: string): fs.Stats | undefined => ignoreMissing(() => originalFs.lstatSync(file));

/** Sets aside all that differs from the commit now, but for `own`, for as long as it is not touched again. */
export async function noteFurnished(place: GitContext, own = new Set<string>()): Promise<void> {
  const [list, paths] = await Promise.all([furnishedList(place), changedPaths(place)]);
  const present = paths.filter((file) => !own.has(file) && statsOf(path.join(place.cwd, file)));
  fs.writeFileSync(list, joinWithNul(present));
}

/** There during an attempt at `setup`, and after one that was killed. It lists the changes that were there before. */
const attemptList = (furnished: string) => `${furnished}-before`;

/** Sets aside what `furnish` changes, even if it fails. What someone had changed before stays theirs. */
export async function furnishing(place: GitContext, furnish: () => Promise<void>): Promise<void> {
  const [list, changed, ignored] = await Promise.all([furnishedList(place), uncommitted(place), ignoredOutput(place)]);
  const attempt = attemptList(list);
  if (!statsOf(attempt)) fs.writeFileSync(attempt, joinWithNul(changed));
  fs.writeFileSync(byHandList(list), joinWithNul(ignored));

  // A file that is new since a killed attempt began may be anyone's. It is setup's if this attempt writes it again.
  const earlier = entriesOf(attempt);
  const writtenAt = (file: string) => statsOf(path.join(place.cwd, file))?.mtimeMs;
  const untracked = splitOnNul(await git(place, ['ls-files', '-z', '--others', '--exclude-standard']));
  const doubtful = new Map(untracked.filter((file) => !earlier.has(file)).map((file) => [file, writtenAt(file)]));
  try {
    await furnish();
  } finally {
    const own = changed.filter((file) => !doubtful.has(file) || doubtful.get(file) === writtenAt(file));
    // Also when the run is being stopped.
    await noteFurnished({ ...place, supervision: undefined }, new Set(own));
    fs.rmSync(attempt);
  }
}

function touchedSince(list: string): (file: string) => boolean {
  const notedAt = statsOf(list)?.mtimeMs ?? -Infinity;
  return (file) => {
    const stats = statsOf(file);
    // A copy, or a file from an archive, may bear an old date.
    return !stats || Math.max(stats.mtimeMs, stats.birthtimeMs) > notedAt;
  };
}

/** Gives a test of absolute paths. */
export const touchedSinceFurnished = async (place: GitContext) => touchedSince(await furnishedList(place));

/** Paths from the top of the folder. A repository nested in it is one entry that ends in `/`. */
export async function uncommitted(place: GitContext): Promise<string[]> {
  const [list, changed] = await Promise.all([furnishedList(place), changedPaths(place)]);
  const [noted, isTouched] = [entriesOf(list), touchedSince(list)];
  return changed.filter((file) => !noted.has(file) || isTouched(path.join(place.cwd, file)));
}

/** The files that git ignores, and so no merge takes, apart from the furnished ones. Named as by `uncommitted`. */
export async function ignoredOutput(place: GitContext): Promise<string[]> {
  // Of a list too long to read, the start will do.
  const listing = runGit(place, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard']);
  const [list, { stdout }] = await Promise.all([furnishedList(place), listing]);
  const [byHand, isTouched] = [entriesOf(byHandList(list)), touchedSince(list)];
  return splitOnNul(stdout).filter((file) => byHand.has(file) || isTouched(path.join(place.cwd, file)));
}
