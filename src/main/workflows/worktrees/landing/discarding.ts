import path from 'node:path';
import { isFolder } from '../../../platform/files/read.ts';
import { git } from '../../../platform/processes/git.ts';
import type { Home } from '../../../platform/system/home.ts';
import { commitOf, folderOfBranch, localRef } from '../git/branches.ts';
import { inTurn, removeWorktree, type WorktreeRecord } from '../lifecycle/create-and-remove.ts';
import { blocked } from './committing.ts';
import { checkoutPlace } from './unmerged.ts';

/** The caller holds the worktree. Gives the branch's last commit, from which git can still bring it back for a while. */
export async function discardWork(
  home: Home,
  record: WorktreeRecord,
  keepBranch: boolean,
): Promise<string | undefined> {
  const { branch } = record.worktree;
  const checkout = checkoutPlace(home, record);
  const commit = isFolder(checkout.cwd) ? await commitOf(checkout, localRef(branch)) : undefined;
  const deletes = commit !== undefined && !keepBranch;
  const holder = deletes ? await folderOfBranch(checkout, branch) : undefined;
  if (holder && path.resolve(holder) !== record.cwd)
    throw blocked(`The branch '${branch}' is checked out in ${holder}. Switch to another there.`);
  await removeWorktree(home, record);
  if (deletes) await inTurn(home, record, () => git(checkout, ['branch', '--delete', '--force', '--', branch]));
  return commit;
}
