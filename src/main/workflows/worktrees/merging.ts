// Merging a run's branch into the user's checkout, or leaving everything as it was.
import path from 'node:path';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { type GitPlace, git, nulSeparated, runGit } from '../../platform/git.ts';
import type { Home } from '../../platform/home.ts';
import { commitOf, currentBranch } from './branches.ts';
import { blocked, tipOf, withAllCommitted, withIdentity } from './committing.ts';
import { holdingWorktree, removeWorktree, type WorktreeRecord } from './making.ts';
import { snapshot, withSnapshots } from './snapshots.ts';
import { changedPaths, isDisposable, statsOf } from './uncommitted.ts';
import { checkoutPlace, isEmpty, unmergedWork, usedWorktree } from './unmerged.ts';

const MOST_NAMED = 10;

const listed = (files: string[]) =>
  files.slice(0, MOST_NAMED).join(', ') + (files.length > MOST_NAMED ? ` and ${files.length - MOST_NAMED} more` : '');

async function checkCheckout(checkout: GitPlace, { worktree: { base, branch } }: WorktreeRecord): Promise<void> {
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

/** Merges among the run's snapshots, where nobody sees it. Git before 2.38 cannot, and then only the merge tells. */
async function rehearse(home: Home, record: WorktreeRecord): Promise<void> {
  const { id, cwd, worktree } = record;
  const here = usedWorktree(home, record);
  const checkout = await withIdentity(await withSnapshots(home, id, checkoutPlace(home, record)));
  let tip = await tipOf(home, record);
  if (here) {
    const { tree } = await snapshot(home, id, await withSnapshots(home, id, here));
    const merging = await commitOf(here, 'MERGE_HEAD');
    tip = await git(checkout, ['commit-tree', '-m', 'Rehearsal', '-p', tip, ...(merging ? ['-p', merging] : []), tree]);
  }
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', 'HEAD', tip];
  const { code, stdout } = await runGit(checkout, args);
  const [tree, ...conflicts] = nulSeparated(stdout);
  if (!tree) return;
  if (code !== 0) {
    throw blocked(
      `'${worktree.branch}' would conflict with '${worktree.base}' in ${listed(conflicts)}. Merge '${worktree.base}' into it in ${cwd}, or have a follow-up run do that.`,
    );
  }
  // Git would overwrite an ignored file without a word.
  const adding = ['diff-tree', '-r', '-z', '--name-only', '--find-renames', '--diff-filter=A', 'HEAD', tree];
  const added = nulSeparated(await git(checkout, adding));
  const inTheWay = added.filter((file) => statsOf(path.join(checkout.cwd, file))?.isDirectory() === false);
  if (inTheWay.length > 0)
    throw blocked(
      `The merge would overwrite ${listed(inTheWay)} in ${checkout.cwd}, which git does not track. Move that away.`,
    );
}

async function checkMerge(home: Home, record: WorktreeRecord): Promise<void> {
  await checkCheckout(checkoutPlace(home, record), record);
  await rehearse(home, record);
}

/** Why a merge would be refused now, if it would. */
export const mergeObstacle = (home: Home, record: WorktreeRecord): Promise<string | undefined> =>
  checkMerge(home, record).then(() => undefined, messageOf);

async function merge(checkout: GitPlace, branch: string, tip: string): Promise<void> {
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
  /** The worktree, if it holds what a merge cannot take: a repository of its own, or a submodule's commits. */
  kept?: string;
}

/** The caller holds the worktree. It can be repeated after a crash. */
export async function mergeWork(home: Home, record: WorktreeRecord, message: string): Promise<Merged> {
  const checkout = checkoutPlace(home, record);
  const land = async (tip: string) => {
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
  if (here && !(await isDisposable(here))) return { ...merged, kept: here.cwd };
  await removeWorktree(home, record);
  return merged;
}
