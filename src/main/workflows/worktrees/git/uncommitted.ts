// What a run has changed and not committed. The files that `copyFiles` and `setup` put there are not its work.
import fs from 'node:fs';
import path from 'node:path';
import { originalFs } from '../../../platform/files/original-fs.ts';
import { ignoreMissing } from '../../../platform/files/read.ts';
import { type GitContext, git, joinWithNul, runGit, splitOnNul } from '../../../platform/processes/git.ts';

/** In git's own folder for the worktree, so it goes when that does. The built-in `implement` reads it too. */
const getSetupListFile = async (repo: GitContext) =>
  path.resolve(repo.cwd, await git(repo, ['rev-parse', '--git-path', 'tarmac-furnished']));

const EVERYTHING = ['--untracked-files=all', '--ignore-submodules=none'];

export async function listChangedPaths(repo: GitContext, scope = EVERYTHING): Promise<string[]> {
  const args = ['status', '--porcelain', '-z', '--no-renames', ...scope];
  return [...new Set(splitOnNul(await git(repo, args)).map((entry) => entry.slice('XY '.length)))];
}

/** The ignored files that a person made between two attempts at `setup`, which their age no longer tells apart. */
const getManualListFile = (furnished: string) => `${furnished}-not`;

const readPathList = (list: string) => new Set(splitOnNul(ignoreMissing(() => fs.readFileSync(list, 'utf8')) ?? ''));

export const lstatIfExists = (file: string): fs.Stats | undefined => ignoreMissing(() => originalFs.lstatSync(file));

/**
 * Records every changed file, except those in `own`, as made by set-up. A file counts as such until it is
 * touched again.
 */
export async function recordSetupFiles(repo: GitContext, own = new Set<string>()): Promise<void> {
  const [list, paths] = await Promise.all([getSetupListFile(repo), listChangedPaths(repo)]);
  const present = paths.filter((file) => !own.has(file) && lstatIfExists(path.join(repo.cwd, file)));
  fs.writeFileSync(list, joinWithNul(present));
}

/** There during an attempt at `setup`, and after one that was killed. It lists the changes that were there before. */
const getAttemptListFile = (furnished: string) => `${furnished}-before`;

/** Records the files that `setUp` changes, even if it fails. Files that someone had changed before stay theirs. */
export async function trackSetupFiles(repo: GitContext, setUp: () => Promise<void>): Promise<void> {
  const [list, changed, ignored] = await Promise.all([
    getSetupListFile(repo),
    listUncommitted(repo),
    listIgnoredOutput(repo),
  ]);
  const attempt = getAttemptListFile(list);
  if (!lstatIfExists(attempt)) fs.writeFileSync(attempt, joinWithNul(changed));
  fs.writeFileSync(getManualListFile(list), joinWithNul(ignored));

  // A file that is new since a killed attempt began may be anyone's. It is setup's if this attempt writes it again.
  const earlier = readPathList(attempt);
  const writtenAt = (file: string) => lstatIfExists(path.join(repo.cwd, file))?.mtimeMs;
  const untracked = splitOnNul(await git(repo, ['ls-files', '-z', '--others', '--exclude-standard']));
  const doubtful = new Map(untracked.filter((file) => !earlier.has(file)).map((file) => [file, writtenAt(file)]));
  try {
    await setUp();
  } finally {
    const own = changed.filter((file) => !doubtful.has(file) || doubtful.get(file) === writtenAt(file));
    // Also when the run is being stopped.
    await recordSetupFiles({ ...repo, supervision: undefined }, new Set(own));
    fs.rmSync(attempt);
  }
}

function createTouchedCheck(list: string): (file: string) => boolean {
  const notedAt = lstatIfExists(list)?.mtimeMs ?? -Infinity;
  return (file) => {
    const stats = lstatIfExists(file);
    // A copy, or a file from an archive, may bear an old date.
    return !stats || Math.max(stats.mtimeMs, stats.birthtimeMs) > notedAt;
  };
}

/** Returns a test for whether a file, by absolute path, has changed since set-up. */
export const createTouchedSinceSetupCheck = async (repo: GitContext) =>
  createTouchedCheck(await getSetupListFile(repo));

/** Paths from the top of the folder. A repository nested in it is one entry that ends in `/`. */
export async function listUncommitted(repo: GitContext): Promise<string[]> {
  const [list, changed] = await Promise.all([getSetupListFile(repo), listChangedPaths(repo)]);
  const [noted, isTouched] = [readPathList(list), createTouchedCheck(list)];
  return changed.filter((file) => !noted.has(file) || isTouched(path.join(repo.cwd, file)));
}

/**
 * The files that git ignores, and that a merge would therefore lose, apart from those of set-up. Paths are as in
 * `listUncommitted`.
 */
export async function listIgnoredOutput(repo: GitContext): Promise<string[]> {
  // Of a list too long to read, the start will do.
  const listing = runGit(repo, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard']);
  const [list, { stdout }] = await Promise.all([getSetupListFile(repo), listing]);
  const [byHand, isTouched] = [readPathList(getManualListFile(list)), createTouchedCheck(list)];
  return splitOnNul(stdout).filter((file) => byHand.has(file) || isTouched(path.join(repo.cwd, file)));
}
