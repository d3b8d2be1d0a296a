// The engine's `WorktreeHooks`.
import { messageOf } from '../../../../shared/errors.ts';
import { type GitContext, git } from '../../../platform/processes/git.ts';
import type { Drive, NodeContext } from '../../engine/ports/node-runner.ts';
import { furnishing, noteFurnished } from '../git/uncommitted.ts';
import { copyFiles } from './copy-files.ts';
import {
  hasWorktree,
  holdingWorktree,
  isMade,
  makeWorktree,
  marker,
  type WorktreeRecord,
} from './create-and-remove.ts';
import { settingsFor } from './repository-settings.ts';
import { runSetup } from './setup.ts';
import { snapshot, startCommitOf, withSnapshots } from './snapshots.ts';

const folderOf = ({ log, workspace: { env, ledger }, signal }: Drive): GitContext => ({
  cwd: log.record.cwd,
  env,
  supervision: { ledger, signal },
});

async function provide(record: WorktreeRecord, drive: Drive): Promise<void> {
  const { home, settings } = drive.workspace;
  const { cwd, worktree } = record;
  const here = folderOf(drive);
  const own = settingsFor(home, worktree.checkout);
  const wanted = [...(settings.copyFiles ?? []), ...(own.copyFiles ?? [])];
  if (!isMade(cwd)) {
    await makeWorktree(home, record, here, async () => {
      await copyFiles({ ...here, cwd: worktree.checkout }, cwd, wanted);
      await noteFurnished(here);
    });
  }

  const needsSetup = marker(cwd, 'needs-setup');
  if (!needsSetup.isSet()) return;
  const { setup } = own;
  if (setup?.trim()) await furnishing(here, () => runSetup(setup, drive));
  needsSetup.clear();
}

/** Before any node of a run with a worktree, each time it is driven. Throwing fails the run. */
export async function readyWorktree(drive: Drive): Promise<void> {
  const { log, workspace, signal } = drive;
  const { record, state } = log;
  if (state.startCommit) return;
  if (hasWorktree(record)) await holdingWorktree(workspace.home, record.cwd, () => provide(record, drive), signal);
  const commit = await git(folderOf(drive), ['rev-parse', '--verify', 'HEAD']);
  await drive.commit(() => [{ type: 'folder_ready', data: { commit } }]);
}

/** Before a gate asks: notes the files as they stand, so that its next round can show what has changed since. */
export async function beforeGate(context: NodeContext): Promise<void> {
  const { log, workspace, vertex, signal } = context;
  if (!startCommitOf(log)) return;
  try {
    const place = await withSnapshots(workspace.home, log.record.id, folderOf(context));
    const { tree } = await snapshot(workspace.home, log.record.id, place);
    await context.commit(() => [{ type: 'snapshot_taken', data: { gate: vertex.id, tree } }]);
  } catch (error) {
    // The question matters more than the comparison.
    const message = `The changes so far could not be noted for the next round: ${messageOf(error)}`;
    if (!signal.aborted) await context.emit({ type: 'node_warning', data: { message } });
  }
}
