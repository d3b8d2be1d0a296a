// A run's files at one moment, as a git tree. The objects are kept with the run's logs: the user's repository gains
// nothing, and its garbage collection takes nothing.
import fs from 'node:fs';
import path from 'node:path';
import { MB } from '../../../../shared/limits.ts';
import { removeTree } from '../../../platform/files/remove-tree.ts';
import { type GitContext, git, joinWithNul } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { Run } from '../../engine/run/run.ts';
import { foldersOf } from '../../engine/workspace/workspace.ts';
import { statsOf, uncommitted } from '../git/uncommitted.ts';
import { commonFolder } from './create-and-remove.ts';

/** A snapshot copies each changed file, which for a stray download or database would take long and fill the disk. */
const LARGEST_FILE_BYTES = 20 * MB;
const MOST_BYTES = 200 * MB;
const MOST_FILES = 10_000;

/** Undefined until a run has begun work in a repository. */
export const startCommitOf = ({ record, state }: Run): string | undefined => state.startCommit ?? record.startCommit;

const objectsOf = (home: Home, runId: string) => path.join(foldersOf(home, runId).logs, 'snapshots.git');

/** The same folder, where git sees the run's snapshots beside the repository's own objects, and writes to the former. */
export async function withSnapshots(home: Home, runId: string, place: GitContext): Promise<GitContext> {
  const objects = objectsOf(home, runId);
  fs.mkdirSync(objects, { recursive: true, mode: 0o700 });
  // In quotes, since a bare path ends at a colon.
  const alternate = JSON.stringify(path.join(await commonFolder(place), 'objects'));
  return { ...place, overrides: { GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternate } };
}

export interface WorkingTree {
  tree: string;
  /** Changed files that are too large or too many to be in it. */
  oversized: string[];
}

/** Git lists tracked files first, so what is left out of a flood is what it does not track. */
function* overTheLimits(cwd: string, paths: string[]): Generator<string> {
  let [files, bytes] = [0, 0];
  for (const file of paths) {
    const size = statsOf(path.join(cwd, file))?.size;
    if (size === undefined) continue;
    if (size > LARGEST_FILE_BYTES || files === MOST_FILES || bytes + size > MOST_BYTES) yield file;
    else [files, bytes] = [files + 1, bytes + size];
  }
}

/** `place` comes from `withSnapshots`. Neither the folder nor its index is touched. */
export async function snapshot(home: Home, runId: string, place: GitContext): Promise<WorkingTree> {
  const paths = await uncommitted(place);
  const oversized = new Set(overTheLimits(place.cwd, paths));
  const scratch = fs.mkdtempSync(path.join(objectsOf(home, runId), 'index-'));
  try {
    const apart = { ...place, overrides: { ...place.overrides, GIT_INDEX_FILE: path.join(scratch, 'index') } };
    await git(apart, ['read-tree', 'HEAD']);
    const input = joinWithNul(paths.filter((file) => !oversized.has(file)));
    await git(apart, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
    return { tree: await git(apart, ['write-tree']), oversized: [...oversized] };
  } finally {
    await removeTree(scratch);
  }
}
