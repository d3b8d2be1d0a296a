// Decides whether a worktree can be removed without losing work.
import { isFolder } from '../../../platform/files/read.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { EngineDeps } from '../../engine/ports/deps.ts';
import type { Run } from '../../engine/run/run.ts';
import { isDisposable } from '../git/disposable.ts';
import { hasWorktree, removeWorktree, withWorktreeLock } from '../lifecycle/create-and-remove.ts';
import { countUnmergedWork, getWorktreeContext, isWorkEmpty } from './unmerged.ts';

/** Whether a run's work is neither merged nor discarded. Where git cannot tell, a folder that exists may hold some. */
export async function hasUnmergedWork(home: Home, { record, state }: Run): Promise<boolean> {
  if (!hasWorktree(record) || state.landed) return false;
  return countUnmergedWork(home, record).then(
    (work) => !isWorkEmpty(work),
    () => isFolder(record.cwd),
  );
}

/** Removes a run's worktree unless another run is at work in it or it has uncommitted changes. */
export async function removeWorktreeIfClean({ home, store }: EngineDeps, { record }: Run): Promise<void> {
  if (!hasWorktree(record) || (await store.findFolderHolder(record.cwd))) return;
  await withWorktreeLock(home, record.cwd, async () => {
    const inWorktree = getWorktreeContext(home, record);
    const clean = !inWorktree || (await isDisposable(inWorktree).catch(() => false));
    if (clean && !(await store.findFolderHolder(record.cwd))) await removeWorktree(home, record);
  });
}
