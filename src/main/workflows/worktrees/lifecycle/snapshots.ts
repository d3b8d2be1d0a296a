// A run's files at one moment, as a git tree. The objects are kept with the run's logs: the user's repository gains
// nothing, and its garbage collection takes nothing.

import fs from 'node:fs';
import path from 'node:path';
import { MB } from '../../../../shared/limits.ts';
import { removeTree } from '../../../platform/files/remove-tree.ts';
import { type GitContext, git, joinWithNul } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { getRunFolders } from '../../../platform/system/run-folders.ts';
import type { Run } from '../../engine/run/run.ts';
import { listUncommitted, lstatIfExists } from '../git/uncommitted.ts';
import { getGitCommonFolder } from './create-and-remove.ts';

/** A snapshot copies each changed file, which for a stray download or database would take long and fill the disk. */
const MAX_FILE_BYTES = 20 * MB;
const MAX_TOTAL_BYTES = 200 * MB;
const MAX_FILES = 10_000;

/** Undefined until a run has begun work in a repository. */
export const getStartCommit = ({ record, state }: Run): string | undefined => state.startCommit ?? record.startCommit;

const getObjectsFolder = (home: Home, runId: string) => path.join(getRunFolders(home, runId).logs, 'snapshots.git');

/** The same folder, where git sees the run's snapshots beside the repository's own objects, and writes to the former. */
export async function withSnapshots(home: Home, runId: string, repo: GitContext): Promise<GitContext> {
  const objects = getObjectsFolder(home, runId);
  fs.mkdirSync(objects, { recursive: true, mode: 0o700 });
  // In quotes, since a bare path ends at a colon.
  const alternate = JSON.stringify(path.join(await getGitCommonFolder(repo), 'objects'));
  return { ...repo, overrides: { GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternate } };
}

export interface WorkingTree {
  tree: string;
  /** Changed files that are too large or too many to be in it. */
  oversized: string[];
}

/** Git lists tracked files first, so what is left out of a flood is what it does not track. */
function* findOversized(cwd: string, paths: string[]): Generator<string> {
  let [files, bytes] = [0, 0];
  for (const file of paths) {
    const size = lstatIfExists(path.join(cwd, file))?.size;
    if (size === undefined) continue;
    if (size > MAX_FILE_BYTES || files === MAX_FILES || bytes + size > MAX_TOTAL_BYTES) yield file;
    else [files, bytes] = [files + 1, bytes + size];
  }
}

/** `repo` comes from `withSnapshots`. Neither the folder nor its index is touched. */
export async function takeSnapshot(home: Home, runId: string, repo: GitContext): Promise<WorkingTree> {
  const paths = await listUncommitted(repo);
  const oversized = new Set(findOversized(repo.cwd, paths));
  const scratch = fs.mkdtempSync(path.join(getObjectsFolder(home, runId), 'index-'));
  try {
    const withOwnIndex = { ...repo, overrides: { ...repo.overrides, GIT_INDEX_FILE: path.join(scratch, 'index') } };
    await git(withOwnIndex, ['read-tree', 'HEAD']);
    const input = joinWithNul(paths.filter((file) => !oversized.has(file)));
    await git(withOwnIndex, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input });
    return { tree: await git(withOwnIndex, ['write-tree']), oversized: [...oversized] };
  } finally {
    await removeTree(scratch);
  }
}
