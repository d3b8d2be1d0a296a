// What may be forgotten of a worktree, and what must not.
import { isFolder } from '../../../platform/files/read.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { EngineDeps } from '../../engine/ports/deps.ts';
import type { Run } from '../../engine/run/run.ts';
import { isDisposable } from '../git/disposable.ts';
import { hasWorktree, holdingWorktree, removeWorktree } from '../lifecycle/create-and-remove.ts';
import { isEmpty, unmergedWork, usedWorktree } from './unmerged.ts';

/** Whether a run's work is neither merged nor discarded. Where git cannot tell, a folder that exists may hold some. */
export async function holdsWork(home: Home, { record, state }: Run): Promise<boolean> {
  if (!hasWorktree(record) || state.landed) return false;
  return unmergedWork(home, record).then(
    (work) => !isEmpty(work),
    () => isFolder(record.cwd),
  );
}

/** Removes a run's worktree unless another run is at work in it or it has uncommitted changes. */
export async function tidyWorktree({ home, store }: EngineDeps, { record }: Run): Promise<void> {
  if (!hasWorktree(record) || (await store.holderOf(record.cwd))) return;
  await holdingWorktree(home, record.cwd, async () => {
    const here = usedWorktree(home, record);
    const clean = !here || (await isDisposable(here).catch(() => false));
    if (clean && !(await store.holderOf(record.cwd))) await removeWorktree(home, record);
  });
}
