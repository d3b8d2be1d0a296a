// Merging a run's branch into the user's checkout, or leaving everything as it was.

import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import type { IgnoredFiles } from '../../../../shared/operations/landing.ts';
import { type GitContext, git, runGit, splitOnNul } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { commitOf, currentBranch } from '../git/branches.ts';
import { isDisposable } from '../git/disposable.ts';
import { inTheWay } from '../git/overwritten-files.ts';
import { changedPaths, ignoredOutput } from '../git/uncommitted.ts';
import { holdingWorktree, removeWorktree, type WorktreeRecord } from '../lifecycle/create-and-remove.ts';
import { snapshot, withSnapshots } from '../lifecycle/snapshots.ts';
import { blocked, tipOf, withAllCommitted, withIdentity } from './committing.ts';
import { checkoutPlace, isEmpty, unmergedWork, usedWorktree } from './unmerged.ts';

const MOST_NAMED = 10;

const listed = (files: string[]) =>
  files.slice(0, MOST_NAMED).join(', ') + (files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : '');

async function checkCheckout(checkout: GitContext, { worktree: { base, branch } }: WorktreeRecord): Promise<void> {
  const { cwd } = checkout;
  if (!base) throw blocked(`${cwd} was on no branch when the run began, so merge '${branch}' with git yourself.`);
  const edited = await changedPaths(checkout, ['--untracked-files=no']);
  const current = await currentBranch(checkout);
  if (current !== base)
    throw blocked(
      `${cwd} is on ${current ? `'${current}'` : 'no branch'}, not on the base branch '${base}'. Switch to that.`,
    );
  if (await commitOf(checkout, 'MERGE_HEAD')) throw blocked(`${cwd} is in the middle of a merge. Finish or abort it.`);
  if (edited.length > 0) throw blocked(`${cwd} has uncommitted changes to ${listed(edited)}. Commit or stash them.`);
}

const rehearsalPlace = async (home: Home, record: WorktreeRecord) =>
  withIdentity(await withSnapshots(home, record.id, checkoutPlace(home, record)));

/** A commit, among the run's snapshots, of the work as it stands. */
async function draftCommit(home: Home, record: WorktreeRecord): Promise<string> {
  const here = usedWorktree(home, record);
  const tip = await tipOf(home, record);
  if (!here) return tip;
  const { tree } = await snapshot(home, record.id, await withSnapshots(home, record.id, here));
  const merging = await commitOf(here, 'MERGE_HEAD');
  const parents = ['-p', tip, ...(merging ? ['-p', merging] : [])];
  return git(await rehearsalPlace(home, record), ['commit-tree', '-m', 'Rehearsal', ...parents, tree]);
}

/** Merges among the run's snapshots, where nobody sees it. Git before 2.38 cannot, and then only the merge tells. */
async function rehearse(home: Home, record: WorktreeRecord, tip: string): Promise<void> {
  const { cwd, worktree } = record;
  const checkout = await rehearsalPlace(home, record);
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', 'HEAD', tip];
  const { code, stdout } = await runGit(checkout, args);
  const [tree, ...conflicts] = splitOnNul(stdout);
  if (!tree) return;
  if (code !== 0) {
    throw blocked(
      `'${worktree.branch}' would conflict with '${worktree.base}' in ${listed(conflicts)}. Merge '${worktree.base}' into it in ${cwd}, or have a follow-up run do that.`,
    );
  }
  const endangered = await inTheWay(checkout, tree);
  if (endangered.length > 0)
    throw blocked(
      `The merge would overwrite ${listed(endangered)} in ${checkout.cwd}, which git does not track. Move that away.`,
    );
}

async function checkMerge(home: Home, record: WorktreeRecord): Promise<void> {
  await checkCheckout(checkoutPlace(home, record), record);
  await rehearse(home, record, await draftCommit(home, record));
}

/** Why a merge would be refused now, if it would. */
export const mergeObstacle = (home: Home, record: WorktreeRecord): Promise<string | undefined> =>
  checkMerge(home, record).then(() => undefined, messageOf);

async function merge(checkout: GitContext, branch: string, tip: string): Promise<void> {
  const args = ['merge', '--quiet', '--no-edit', '--commit', '--no-squash', '-m', `Merge branch '${branch}'`, tip];
  await git(await withIdentity(checkout), args).catch(async (error) => {
    if ((await commitOf(checkout, 'MERGE_HEAD')) === tip) await git(checkout, ['merge', '--abort']);
    throw error;
  });
}

export interface Merged {
  /** The last commit of the work. */
  commit?: string;
  /** How many commits the base branch gained from it. */
  commits: number;
  /** Why the worktree stays: for a repository inside it, or for ignored files that are all that the run made. */
  kept?: 'repository' | 'ignored';
  ignored?: IgnoredFiles;
}

/** Undefined if the run has made none. */
export async function ignoredFiles(home: Home, record: WorktreeRecord): Promise<IgnoredFiles | undefined> {
  const here = usedWorktree(home, record);
  const files = here ? await ignoredOutput(here) : [];
  // A cache is deep and has many files, which must not crowd out a report.
  const depthOf = (file: string) => file.split('/').length;
  const first = files.sort((a, b) => depthOf(a) - depthOf(b)).slice(0, MOST_NAMED);
  return files.length > 0 ? { count: files.length, first } : undefined;
}

/** The caller holds the worktree. It can be repeated after a crash. */
export async function mergeWork(home: Home, record: WorktreeRecord, message: string): Promise<Merged> {
  const checkout = checkoutPlace(home, record);
  const land = async (tip: string) => {
    // The draft lacked what is too large for a snapshot, and whatever a hook has added.
    await rehearse(home, record, tip);
    const commits = Number(await git(checkout, ['rev-list', '--count', tip, '--not', 'HEAD', '--']));
    await merge(checkout, record.worktree.branch, tip);
    return { commit: tip, commits };
  };
  const merged = isEmpty(await unmergedWork(home, record))
    ? { commit: await tipOf(home, record).catch(() => undefined), commits: 0 }
    : await holdingWorktree(home, checkout.cwd, async () => {
        await checkMerge(home, record);
        return withAllCommitted(home, record, message, land).catch((error) => {
          throw error instanceof TarmacError ? blocked(error.message) : error;
        });
      });

  const here = usedWorktree(home, record);
  const result = { ...merged, ignored: await ignoredFiles(home, record) };
  if (here && !(await isDisposable(here).catch(() => false))) return { ...result, kept: 'repository' };
  if (result.ignored && merged.commits === 0) return { ...result, kept: 'ignored' };
  await removeWorktree(home, record);
  return result;
}
