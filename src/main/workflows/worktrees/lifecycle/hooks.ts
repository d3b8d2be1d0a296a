// The engine's `WorktreeHooks`.
import { messageOf } from '../../../../shared/errors.ts';
import { type GitContext, git } from '../../../platform/processes/git.ts';
import type { DriveContext, NodeContext } from '../../engine/ports/node-runner.ts';
import { readRepositorySettings } from '../../engine/workspace/repository-settings.ts';
import { recordSetupFiles, trackSetupFiles } from '../git/uncommitted.ts';
import { copyFiles } from './copy-files.ts';
import {
  createWorktree,
  getStepMarker,
  hasWorktree,
  isWorktreeCreated,
  type WorktreeRecord,
  withWorktreeLock,
} from './create-and-remove.ts';
import { runSetup } from './setup.ts';
import { getStartCommit, takeSnapshot, withSnapshots } from './snapshots.ts';

const getGitContext = ({ log, workspace: { env, ledger }, signal }: DriveContext): GitContext => ({
  cwd: log.record.cwd,
  env,
  supervision: { ledger, signal },
});

async function createAndSetUp(record: WorktreeRecord, drive: DriveContext): Promise<void> {
  const { home, settings } = drive.workspace;
  const { cwd, worktree } = record;
  const inWorktree = getGitContext(drive);
  const own = readRepositorySettings(home, worktree.checkout);
  const wanted = [...(settings.copyFiles ?? []), ...(own.copyFiles ?? [])];
  if (!isWorktreeCreated(cwd)) {
    await createWorktree(home, record, inWorktree, async () => {
      await copyFiles({ ...inWorktree, cwd: worktree.checkout }, cwd, wanted);
      await recordSetupFiles(inWorktree);
    });
  }

  const needsSetup = getStepMarker(cwd, 'needs-setup');
  if (!needsSetup.isSet()) return;
  const { setup } = own;
  if (setup?.trim()) await trackSetupFiles(inWorktree, () => runSetup(setup, drive));
  needsSetup.clear();
}

export async function prepareFolder(drive: DriveContext): Promise<void> {
  const { log, workspace, signal } = drive;
  const { record, state } = log;
  if (state.startCommit) return;
  if (hasWorktree(record))
    await withWorktreeLock(workspace.home, record.cwd, () => createAndSetUp(record, drive), signal);
  const commit = await git(getGitContext(drive), ['rev-parse', '--verify', 'HEAD']);
  await drive.commit(() => [{ type: 'folder_ready', data: { commit } }]);
}

/** Before a gate asks: notes the files as they stand, so that its next round can show what has changed since. */
export async function beforeGate(context: NodeContext): Promise<void> {
  const { log, workspace, vertex, signal } = context;
  if (!getStartCommit(log)) return;
  try {
    const repo = await withSnapshots(workspace.home, log.record.id, getGitContext(context));
    const { tree } = await takeSnapshot(workspace.home, log.record.id, repo);
    await context.commit(() => [{ type: 'snapshot_taken', data: { gate: vertex.id, tree } }]);
  } catch (error) {
    // The question matters more than the comparison.
    const message = `The changes so far could not be noted for the next round: ${messageOf(error)}`;
    if (!signal.aborted) await context.emit({ type: 'node_warning', data: { message } });
  }
}
