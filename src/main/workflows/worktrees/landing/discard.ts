import path from 'node:path';
import { isFolder } from '../../../platform/files/read.ts';
import { git } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { findBranchFolder, localRef, resolveCommit } from '../git/branches.ts';
import { removeWorktree, type WorktreeRecord, withRepositoryLock } from '../lifecycle/create-and-remove.ts';
import { blockedError } from './commit.ts';
import { getCheckoutContext } from './unmerged.ts';

/** The caller holds the worktree. Returns the branch's last commit, from which git can still bring it back for a while. */
export async function discardWork(
  home: Home,
  record: WorktreeRecord,
  keepBranch: boolean,
): Promise<string | undefined> {
  const { branch } = record.worktree;
  const checkout = getCheckoutContext(home, record);
  const commit = isFolder(checkout.cwd) ? await resolveCommit(checkout, localRef(branch)) : undefined;
  const deletes = commit !== undefined && !keepBranch;
  const holder = deletes ? await findBranchFolder(checkout, branch) : undefined;
  if (holder && path.resolve(holder) !== record.cwd)
    throw blockedError(`The branch '${branch}' is checked out in ${holder}. Switch to another there.`);
  await removeWorktree(home, record);
  if (deletes)
    await withRepositoryLock(home, record, () => git(checkout, ['branch', '--delete', '--force', '--', branch]));
  return commit;
}
