// Merging a run's branch into the user's checkout, or leaving everything as it was.

import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import type { IgnoredFiles } from '../../../../shared/operations/landing.ts';
import { type GitContext, git, runGit, splitOnNul } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { getCurrentBranch, resolveCommit } from '../git/branches.ts';
import { isDisposable } from '../git/disposable.ts';
import { findOverwrittenFiles } from '../git/overwritten-files.ts';
import { listChangedPaths, listIgnoredOutput } from '../git/uncommitted.ts';
import { removeWorktree, type WorktreeRecord, withWorktreeLock } from '../lifecycle/create-and-remove.ts';
import { takeSnapshot, withSnapshots } from '../lifecycle/snapshots.ts';
import { blockedError, getTipCommit, withAllCommitted, withIdentity } from './commit.ts';
import { countUnmergedWork, getCheckoutContext, getWorktreeContext, isWorkEmpty } from './unmerged.ts';

const MAX_NAMED_FILES = 10;

const formatFileList = (files: string[]) =>
  files.slice(0, MAX_NAMED_FILES).join(', ') +
  (files.length > MAX_NAMED_FILES ? ` and ${files.length - MAX_NAMED_FILES} more` : '');

async function checkCheckout(checkout: GitContext, { worktree: { base, branch } }: WorktreeRecord): Promise<void> {
  const { cwd } = checkout;
  if (!base) throw blockedError(`${cwd} was on no branch when the run began, so merge '${branch}' with git yourself.`);
  const edited = await listChangedPaths(checkout, ['--untracked-files=no']);
  const current = await getCurrentBranch(checkout);
  if (current !== base)
    throw blockedError(
      `${cwd} is on ${current ? `'${current}'` : 'no branch'}, not on the base branch '${base}'. Switch to that.`,
    );
  if (await resolveCommit(checkout, 'MERGE_HEAD'))
    throw blockedError(`${cwd} is in the middle of a merge. Finish or abort it.`);
  if (edited.length > 0)
    throw blockedError(`${cwd} has uncommitted changes to ${formatFileList(edited)}. Commit or stash them.`);
}

const getTrialContext = async (home: Home, record: WorktreeRecord) =>
  withIdentity(await withSnapshots(home, record.id, getCheckoutContext(home, record)));

/** A commit, among the run's snapshots, of the work as it stands. */
async function createDraftCommit(home: Home, record: WorktreeRecord): Promise<string> {
  const inWorktree = getWorktreeContext(home, record);
  const tip = await getTipCommit(home, record);
  if (!inWorktree) return tip;
  const { tree } = await takeSnapshot(home, record.id, await withSnapshots(home, record.id, inWorktree));
  const merging = await resolveCommit(inWorktree, 'MERGE_HEAD');
  const parents = ['-p', tip, ...(merging ? ['-p', merging] : [])];
  return git(await getTrialContext(home, record), ['commit-tree', '-m', 'Rehearsal', ...parents, tree]);
}

/**
 * A trial merge among the run's snapshots, which changes nothing. Git before 2.38 cannot do one, so there only
 * the real merge finds a conflict.
 */
async function tryMerge(home: Home, record: WorktreeRecord, tip: string): Promise<void> {
  const { cwd, worktree } = record;
  const checkout = await getTrialContext(home, record);
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', 'HEAD', tip];
  const { code, stdout } = await runGit(checkout, args);
  const [tree, ...conflicts] = splitOnNul(stdout);
  if (!tree) return;
  if (code !== 0) {
    throw blockedError(
      `'${worktree.branch}' would conflict with '${worktree.base}' in ${formatFileList(conflicts)}. Merge '${worktree.base}' into it in ${cwd}, or have a follow-up run do that.`,
    );
  }
  const overwritten = await findOverwrittenFiles(checkout, tree);
  if (overwritten.length > 0)
    throw blockedError(
      `The merge would overwrite ${formatFileList(overwritten)} in ${checkout.cwd}, which git does not track. Move that away.`,
    );
}

async function checkMerge(home: Home, record: WorktreeRecord): Promise<void> {
  await checkCheckout(getCheckoutContext(home, record), record);
  await tryMerge(home, record, await createDraftCommit(home, record));
}

/** Why a merge would be refused now, if it would. */
export const findMergeObstacle = (home: Home, record: WorktreeRecord): Promise<string | undefined> =>
  checkMerge(home, record).then(() => undefined, messageOf);

async function merge(checkout: GitContext, branch: string, tip: string): Promise<void> {
  const args = ['merge', '--quiet', '--no-edit', '--commit', '--no-squash', '-m', `Merge branch '${branch}'`, tip];
  await git(await withIdentity(checkout), args).catch(async (error) => {
    if ((await resolveCommit(checkout, 'MERGE_HEAD')) === tip) await git(checkout, ['merge', '--abort']);
    throw error;
  });
}

export interface MergeResult {
  /** The last commit of the work. */
  commit?: string;
  /** How many commits the base branch gained from it. */
  commits: number;
  /** Why the worktree stays: for a repository inside it, or for ignored files that are all that the run made. */
  kept?: 'repository' | 'ignored';
  ignored?: IgnoredFiles;
}

/** Undefined if the run has made none. */
export async function listIgnoredFiles(home: Home, record: WorktreeRecord): Promise<IgnoredFiles | undefined> {
  const inWorktree = getWorktreeContext(home, record);
  const files = inWorktree ? await listIgnoredOutput(inWorktree) : [];
  // A cache is deep and has many files, which must not crowd out a report.
  const getDepth = (file: string) => file.split('/').length;
  const first = files.sort((a, b) => getDepth(a) - getDepth(b)).slice(0, MAX_NAMED_FILES);
  return files.length > 0 ? { count: files.length, first } : undefined;
}

/** The caller holds the worktree. It can be repeated after a crash. */
export async function mergeWork(home: Home, record: WorktreeRecord, message: string): Promise<MergeResult> {
  const checkout = getCheckoutContext(home, record);
  const land = async (tip: string) => {
    // The draft lacked what is too large for a snapshot, and whatever a hook has added.
    await tryMerge(home, record, tip);
    const commits = Number(await git(checkout, ['rev-list', '--count', tip, '--not', 'HEAD', '--']));
    await merge(checkout, record.worktree.branch, tip);
    return { commit: tip, commits };
  };
  const merged = isWorkEmpty(await countUnmergedWork(home, record))
    ? { commit: await getTipCommit(home, record).catch(() => undefined), commits: 0 }
    : await withWorktreeLock(home, checkout.cwd, async () => {
        await checkMerge(home, record);
        return withAllCommitted(home, record, message, land).catch((error) => {
          throw error instanceof TarmacError ? blockedError(error.message) : error;
        });
      });

  const inWorktree = getWorktreeContext(home, record);
  const result = { ...merged, ignored: await listIgnoredFiles(home, record) };
  if (inWorktree && !(await isDisposable(inWorktree).catch(() => false))) return { ...result, kept: 'repository' };
  if (result.ignored && merged.commits === 0) return { ...result, kept: 'ignored' };
  await removeWorktree(home, record);
  return result;
}
